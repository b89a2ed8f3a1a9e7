<script setup lang="ts">
import { computed } from "vue";

import StateMessage from "@/components/StateMessage.vue";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";
import ComparisonView from "@/views/comparison/ComparisonView.vue";
import ControlPanel from "@/views/controls/ControlPanel.vue";
import InstancePanel from "@/views/instance/InstancePanel.vue";
import QuestionMap from "@/views/map/QuestionMap.vue";
import NearnessView from "@/views/metrics/NearnessView.vue";
import QuestionList from "@/views/questions/QuestionList.vue";
import StatisticsView from "@/views/statistics/StatisticsView.vue";

import { useMissingRun } from "../missingRun";
import AnswerViews from "./AnswerViews.vue";
import RowsViews from "./RowsViews.vue";
import SelectionBar from "./SelectionBar.vue";

/** By the name that each gives its card. */
const VIEWS = {
  filters: ControlPanel,
  map: QuestionMap,
  statistics: StatisticsView,
  similarity: NearnessView,
  comparison: ComparisonView,
  questions: QuestionList,
};

const address = useAddress();
const selection = useSelection();
const enlarged = address.setting("view", "", Object.keys(VIEWS));
const question = computed(() => Number.parseInt(address.one("question") ?? ""));
const notes = computed(() =>
  Object.entries({ Dataset: address.dataset?.note, Run: address.run?.note }).filter(([, note]) => note),
);
const state = useMissingRun();
</script>

<template>
  <main>
    <h1 class="unseen">Explore</h1>
    <StateMessage v-if="state" v-bind="state" />
    <template v-else>
      <div v-if="notes.length" class="muted small notes" role="note">
        <p v-for="[subject, note] in notes" :key="subject">
          <strong>{{ subject }}:</strong> {{ note }}
        </p>
      </div>
      <SelectionBar />
      <div class="views" :aria-busy="selection.loading">
        <RowsViews v-if="address.run?.kind === 'rows'" />
        <AnswerViews v-else-if="address.dataset?.table_qa" />
        <template v-for="(view, name) in VIEWS" v-else :key="name">
          <component :is="view" v-if="!enlarged || enlarged === name" :class="enlarged ? 'whole' : name" />
        </template>
      </div>
      <InstancePanel v-if="question >= 0" :index="question" />
    </template>
  </main>
</template>

<style scoped>
main {
  display: flex;
  flex-direction: column;
  overflow: auto;
}

.notes {
  display: flex;
  flex-wrap: wrap;
  gap: 0 16px;
  padding: 4px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
  overflow-wrap: anywhere;
}

.views {
  display: grid;
  flex: 1 0 0;
  grid-template-columns: 268px 41fr 14fr 45fr;
  grid-template-rows: 50fr 13fr 37fr;
  gap: 8px;
  min-width: 1180px;
  min-height: 560px;
  padding: 0 8px 8px;
}

/* Only a wait long enough to notice shows. */
.views[aria-busy="true"] {
  opacity: 0.6;
  transition: opacity 0.15s 0.25s;
}

.filters {
  grid-area: 1 / 1 / 3 / 2;
}

.map {
  grid-area: 1 / 2;
}

.statistics {
  grid-area: 1 / 3 / 2 / 5;
}

.similarity {
  grid-area: 3 / 1;
}

.comparison {
  grid-area: 2 / 2 / 4 / 4;
}

.questions {
  grid-area: 2 / 4 / 4 / 5;
}

.whole {
  grid-area: 1 / 1 / -1 / -1;
}
</style>
