<script setup lang="ts">
import { computed } from "vue";

import { useAddress } from "@/selection/address";

import AnswerText from "./AnswerText.vue";
import { describeError, type AnswerInstance } from "./explain";

const { instance } = defineProps<{ instance: AnswerInstance }>();

const address = useAddress();
const code = computed(() => address.run?.kind === "code");
const produced = computed(() => (code.value ? instance.table_qa.produced_answer : instance.prediction.sql));
/** A function's heading, imports and comments say least about it. */
const gist = computed(() =>
  instance.prediction.sql
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => !/^(def |import |from |#|$)/.test(line))
    .join("\n"),
);
</script>

<template>
  <div class="lines">
    <template v-if="code">
      <span class="muted">code</span>
      <AnswerText class="muted" :text="gist || instance.prediction.sql" />
    </template>
    <template v-if="produced !== null || instance.table_qa.error_kind">
      <span class="prediction">pred</span>
      <AnswerText v-if="produced !== null" :text="produced" />
      <AnswerText v-else class="error" :text="describeError(instance)" />
    </template>
    <span class="gold">gold</span>
    <AnswerText :text="instance.gold.sql" />
  </div>
</template>

<style scoped>
.lines {
  display: grid;
  grid-column: 2;
  grid-template-columns: 33px minmax(0, 1fr);
  gap: 2px 0;
  margin-top: 4px;
  font-size: 11px;
  line-height: 1.5;
}

code {
  display: -webkit-box;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
  overflow: hidden;
}

.prediction {
  color: var(--prediction);
}

.gold {
  color: var(--gold);
}

.error {
  color: var(--wrong-text);
}
</style>
