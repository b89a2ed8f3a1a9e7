<script setup lang="ts">
import type { Source } from "@/selection/table";

import ResultPair from "./ResultPair.vue";
import TrialWait from "./TrialWait.vue";
import { useStoredTrial } from "./trials";

const { source, index, correct } = defineProps<{ source: Source; index: number; correct: boolean | null }>();

const trial = useStoredTrial(() => source, index);
</script>

<template>
  <template v-if="trial.reply">
    <ResultPair :findings="trial.reply" />
    <p
      v-if="!trial.loading && correct !== null && trial.reply.verdict.correct !== correct"
      class="small"
      role="note"
    >
      Running it again gave another verdict than the stored one{{
        trial.reply.verdict.error ? `: ${trial.reply.verdict.error}` : ""
      }}.
    </p>
  </template>
  <TrialWait v-else :trial="trial" />
</template>
