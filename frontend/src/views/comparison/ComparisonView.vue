<script setup lang="ts">
import { computed } from "vue";

import { verdictLegend } from "@/charts/legend";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";
import { SIDES } from "@/selection/table";

import ViewCard from "../ViewCard.vue";
import ComparisonPlot from "./ComparisonPlot.vue";
import { rowsThatDiffer } from "./layout";
import { patternKey } from "./patterns";

const selection = useSelection();
const bundling = useAddress().setting("bundling", "on", ["on", "off"]);
const rows = selection.rowsExcept(...SIDES.map(patternKey));
const legend = computed(() => [
  ...verdictLegend("line", selection.hasUnscored),
  { label: "n counts questions. Thick or large is common. “…” is more tokens." },
]);
const differing = computed(() =>
  selection.table ? rowsThatDiffer(selection.table, rows.value) : rows.value,
);
</script>

<template>
  <ViewCard
    name="comparison"
    title="SQL comparison"
    hint="Lines join a prediction's extra tokens to those it lacks. Click a group or drag an axis."
    :legend="legend"
    :empty="rows.length === 0"
    :state="differing.length ? undefined : { text: 'Every prediction here has the same tokens as its gold.' }"
  >
    <template #tools>
      <label class="button quiet">
        <input v-model="bundling" type="checkbox" true-value="on" false-value="off" /> Bundle lines
      </label>
    </template>
    <template #default="frame">
      <ComparisonPlot v-bind="frame" :rows="differing" :bundled="bundling === 'on'" />
    </template>
  </ViewCard>
</template>
