<script setup lang="ts">
import { verdictLegend } from "@/charts/legend";
import { useSelection } from "@/selection/selection";
import { SIDES } from "@/selection/table";

import ViewCard from "../ViewCard.vue";
import { tokenCountKey } from "./layout";
import SimilarityPlot from "./SimilarityPlot.vue";

const selection = useSelection();
const rows = selection.rowsExcept(...SIDES.map(tokenCountKey));
</script>

<template>
  <ViewCard
    name="similarity"
    title="SQL similarity"
    hint="How many tokens only one query has; thick lines are common. Drag along an axis."
    :legend="verdictLegend('line', selection.hasUnscored)"
    :empty="rows.length === 0"
  >
    <template #tools><slot /></template>
    <template #default="frame">
      <SimilarityPlot v-bind="{ ...frame, rows }" />
    </template>
  </ViewCard>
</template>
