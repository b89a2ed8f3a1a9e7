<script setup lang="ts">
import { useAddress } from "@/selection/address";
import ControlPanel from "@/views/controls/ControlPanel.vue";
import QuestionMap from "@/views/map/QuestionMap.vue";
import MetricsView from "@/views/metrics/MetricsView.vue";
import QuestionList from "@/views/questions/QuestionList.vue";

/** For a run that answers with tables. It has no SQL to compare, so the metrics take those views' place. */
const VIEWS = { filters: ControlPanel, map: QuestionMap, metrics: MetricsView, questions: QuestionList };

const enlarged = useAddress().setting("view", "", Object.keys(VIEWS));
</script>

<template>
  <div class="rows-views">
    <template v-for="(view, name) in VIEWS" :key="name">
      <component
        :is="view"
        v-if="!enlarged || enlarged === name"
        :style="{ gridArea: enlarged ? '1 / 1 / -1 / -1' : name }"
      />
    </template>
  </div>
</template>

<style scoped>
.rows-views {
  display: grid;
  grid-area: 1 / 1 / -1 / -1;
  grid-template: "filters metrics questions" 1fr "filters map questions" 1fr / 268px 60fr 40fr;
  gap: inherit;
}
</style>
