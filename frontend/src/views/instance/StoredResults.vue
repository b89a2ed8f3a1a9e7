<script setup lang="ts">
import { onUnmounted } from "vue";

import StateMessage from "@/components/StateMessage.vue";
import { failed } from "@/components/states";
import type { Source } from "@/selection/table";

import ResultPair from "./ResultPair.vue";
import { useStoredTrial } from "./trials";

const { source, index, correct } = defineProps<{ source: Source; index: number; correct: boolean | null }>();

let open = true;
onUnmounted(() => (open = false));
const trial = useStoredTrial(source, index, () => open);
</script>

<template>
  <template v-if="trial.reply">
    <ResultPair :findings="trial.reply" />
    <p v-if="trial.reply.verdict.correct !== correct" class="small" role="note">
      Running it again gave another verdict than the stored one{{
        trial.reply.verdict.error ? `: ${trial.reply.verdict.error}` : ""
      }}.
    </p>
  </template>
  <div v-else class="card waiting">
    <StateMessage v-if="trial.error" v-bind="failed(trial.error, trial.retry)" />
    <StateMessage v-else kind="loading" text="Running the queries…" class="late" />
  </div>
</template>

<style scoped>
.waiting {
  display: flex;
  min-height: 80px;
}

/* Only a wait long enough to notice shows. */
.late {
  animation: appear 0s 0.3s backwards;
}

@keyframes appear {
  from {
    visibility: hidden;
  }
}
</style>
