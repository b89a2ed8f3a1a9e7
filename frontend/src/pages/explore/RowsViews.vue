<script setup lang="ts">
import ControlPanel from "@/views/controls/ControlPanel.vue";
import QuestionMap from "@/views/map/QuestionMap.vue";
import MetricsView from "@/views/metrics/MetricsView.vue";
import QuestionList from "@/views/questions/QuestionList.vue";
import WeakSlices from "@/views/slices/WeakSlices.vue";

import ViewGrid from "./ViewGrid.vue";

/** For a run that answers with tables. It has no SQL to compare, so the metrics take those views' place. */
const VIEWS = {
  filters: ControlPanel,
  map: QuestionMap,
  metrics: MetricsView,
  slices: WeakSlices,
  questions: QuestionList,
};
</script>

<template>
  <ViewGrid class="rows-views" :views="VIEWS" />
</template>

<style scoped>
.rows-views {
  grid-template:
    "filters metrics slices" var(--ranking-height)
    "filters metrics questions" 38fr "filters map questions" 62fr / 268px 60fr 40fr;
}
</style>
