<script setup lang="ts">
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import VirtualQuestions from "./VirtualQuestions.vue";

const address = useAddress();
const selection = useSelection();
</script>

<template>
  <ViewCard
    v-slot="{ table }"
    name="questions"
    title="Questions"
    :hint="`Failures first. ${address.run?.kind === 'sql' ? 'Marked tokens are in one query only. ' : ''}Click to open.`"
    :empty="selection.rows.length === 0"
  >
    <VirtualQuestions :table="table" :rows="selection.listed" />
  </ViewCard>
</template>
