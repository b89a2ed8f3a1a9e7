<script setup lang="ts">
import { computed } from "vue";

import { useAddress } from "@/selection/address";
import BreakdownView from "@/views/answers/BreakdownView.vue";
import CodeErrorsView from "@/views/answers/CodeErrorsView.vue";
import ControlPanel from "@/views/controls/ControlPanel.vue";
import QuestionMap from "@/views/map/QuestionMap.vue";
import QuestionList from "@/views/questions/QuestionList.vue";
import WeakSlices from "@/views/slices/WeakSlices.vue";

import ViewGrid from "./ViewGrid.vue";

const address = useAddress();

/** By the name that each gives its card. */
const views = computed(() => ({
  filters: ControlPanel,
  ...(address.run?.kind === "code" && { errors: CodeErrorsView }),
  statistics: BreakdownView,
  slices: WeakSlices,
  map: QuestionMap,
  questions: QuestionList,
}));
</script>

<template>
  <ViewGrid class="answer-views" :class="{ code: 'errors' in views }" :views="views" />
</template>

<style scoped>
.answer-views {
  grid-template:
    "filters statistics slices" var(--ranking-height) "filters statistics map" minmax(200px, 45fr)
    "filters statistics questions" 5fr "filters statistics questions" 50fr / 268px 42fr 58fr;
}

.code {
  grid-template-areas: "filters statistics slices" "filters statistics map" "filters statistics questions" "errors statistics questions";
}
</style>
