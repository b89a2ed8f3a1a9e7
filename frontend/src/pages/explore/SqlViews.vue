<script setup lang="ts">
import ComparisonView from "@/views/comparison/ComparisonView.vue";
import ControlPanel from "@/views/controls/ControlPanel.vue";
import QuestionMap from "@/views/map/QuestionMap.vue";
import NearnessView from "@/views/metrics/NearnessView.vue";
import MistakesView from "@/views/mistakes/MistakesView.vue";
import PairsView from "@/views/mistakes/PairsView.vue";
import QuestionList from "@/views/questions/QuestionList.vue";
import WeakSlices from "@/views/slices/WeakSlices.vue";
import StatisticsView from "@/views/statistics/StatisticsView.vue";

import ViewGrid from "./ViewGrid.vue";

/** By the name that each gives its card. */
const VIEWS = {
  filters: ControlPanel,
  mistakes: MistakesView,
  pairs: PairsView,
  slices: WeakSlices,
  map: QuestionMap,
  statistics: StatisticsView,
  similarity: NearnessView,
  comparison: ComparisonView,
  questions: QuestionList,
};
</script>

<template>
  <ViewGrid class="sql-views" :views="VIEWS" />
</template>

<style scoped>
.sql-views {
  grid-template:
    "filters mistakes pairs pairs pairs slices" var(--ranking-height)
    "filters map map statistics statistics statistics" minmax(244px, 50fr)
    "similarity comparison comparison comparison questions questions" 50fr
    / 268px minmax(286px, 28fr) 13fr 14fr 5fr 39fr;
}
</style>
