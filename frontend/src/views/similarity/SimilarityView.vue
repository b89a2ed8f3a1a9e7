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
    v-slot="{ table, width, height }"
    name="similarity"
    title="SQL similarity"
    hint="How many tokens only one query has; thick lines are common. Drag along an axis."
    :legend="verdictLegend('line', selection.hasUnscored)"
    :empty="rows.length === 0"
  >
    <SimilarityPlot v-bind="{ table, rows, width, height }" />
  </ViewCard>
</template>
