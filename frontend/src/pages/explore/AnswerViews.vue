<script setup lang="ts">
import { computed } from "vue";

import { useAddress } from "@/selection/address";
import BreakdownView from "@/views/answers/BreakdownView.vue";
import CodeErrorsView from "@/views/answers/CodeErrorsView.vue";
import ControlPanel from "@/views/controls/ControlPanel.vue";
import QuestionMap from "@/views/map/QuestionMap.vue";
import QuestionList from "@/views/questions/QuestionList.vue";

const address = useAddress();

/** By the name that each gives its card. */
const views = computed(() => ({
  filters: ControlPanel,
  ...(address.run?.kind === "code" && { errors: CodeErrorsView }),
  statistics: BreakdownView,
  map: QuestionMap,
  questions: QuestionList,
}));
const enlarged = computed(() => Object.keys(views.value).find((name) => name === address.one("view")));
</script>

<template>
  <div class="answers" :class="{ code: 'errors' in views }">
    <template v-for="(view, name) in views" :key="name">
      <component
        :is="view"
        v-if="!enlarged || enlarged === name"
        :style="{ gridArea: enlarged ? '1 / 1 / -1 / -1' : name }"
      />
    </template>
  </div>
</template>

<style scoped>
.answers {
  display: grid;
  grid-area: 1 / 1 / -1 / -1;
  grid-template: "filters statistics map" 42fr "filters statistics questions" 16fr "filters statistics questions" 42fr / 268px 42fr 58fr;
  gap: inherit;
}

.code {
  grid-template-areas: "filters statistics map" "filters statistics questions" "errors statistics questions";
}
</style>
