<script setup lang="ts">
import { useRequest } from "@/api/requests";
import { afterPaint } from "@/components/afterPaint";
import { useAddress } from "@/selection/address";
import { loadInstances } from "@/selection/instances";
import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import { rowsAround } from "./pages";
import VirtualQuestions from "./VirtualQuestions.vue";

const address = useAddress();
const selection = useSelection();

/** The list keeps its rows until the next ones have their text, so it never blinks and the charts never wait. */
const ready = useRequest([() => selection.table, () => selection.listed], async (table, rows) => {
  await afterPaint();
  // The list asks again, and reports a failure.
  await Promise.allSettled([loadInstances(table, rowsAround(rows, 0).wanted)]);
  return { table, rows };
});
</script>

<template>
  <ViewCard
    v-slot="{ table }"
    name="questions"
    title="Questions"
    :hint="`Failures first. ${address.run?.kind === 'sql' ? 'Marked tokens are in one query only. ' : ''}Click to open.`"
    :empty="selection.rows.length === 0"
  >
    <VirtualQuestions
      :table="table"
      :rows="ready.reply?.table === table ? ready.reply.rows : selection.listed"
      :outdated="ready.loading"
    />
  </ViewCard>
</template>
