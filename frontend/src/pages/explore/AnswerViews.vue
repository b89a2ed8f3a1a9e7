<script setup lang="ts">
import { computed } from "vue";

import { useAddress } from "@/selection/address";
import BreakdownView from "@/views/answers/BreakdownView.vue";
import CodeErrorsView from "@/views/answers/CodeErrorsView.vue";
import ControlPanel from "@/views/controls/ControlPanel.vue";
import QuestionMap from "@/views/map/QuestionMap.vue";
import QuestionList from "@/views/questions/QuestionList.vue";

import ViewGrid from "./ViewGrid.vue";

const address = useAddress();

/** By the name that each gives its card. */
const views = computed(() => ({
  filters: ControlPanel,
  ...(address.run?.kind === "code" && { errors: CodeErrorsView }),
  statistics: BreakdownView,
  map: QuestionMap,
  questions: QuestionList,
}));
</script>

<template>
  <ViewGrid class="answer-views" :class="{ code: 'errors' in views }" :views="views" />
</template>

<style scoped>
.answer-views {
  grid-template: "filters statistics map" 42fr "filters statistics questions" 16fr "filters statistics questions" 42fr / 268px 42fr 58fr;
}

.code {
  grid-template-areas: "filters statistics map" "filters statistics questions" "errors statistics questions";
}
</style>
