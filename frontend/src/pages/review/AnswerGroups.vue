<script setup lang="ts">
import { computed } from "vue";

import type { ReviewAnswer } from "@/api/types";
import VerdictMark from "@/components/VerdictMark.vue";

import type { AnswerGroup } from "./groups";
import { onKeys } from "./keys";

const { groups } = defineProps<{ groups: AnswerGroup[] }>();
/** The id of the run on show. */
const chosen = defineModel<string>();

const DIGITS = [..."123456789"];
const answers = computed(() => groups.flatMap((group) => group.answers));
const isChosen = ({ run }: ReviewAnswer) => run === chosen.value;
const choose = (answer?: ReviewAnswer) => answer && (chosen.value = answer.run);
const step = (by: number) => choose(answers.value[answers.value.findIndex(isChosen) + by]);

onKeys(DIGITS, (digit) => choose(groups[Number(digit) - 1]?.answers[0]));
onKeys(["ArrowRight"], () => step(1));
onKeys(["ArrowLeft"], () => step(-1));
</script>

<template>
  <section class="field" aria-label="Answers">
    <div class="row">
      <h3>Answers <span class="muted">· grouped by agreement</span></h3>
      <p v-if="answers.length > 1" class="row muted small push hint"><kbd>←</kbd><kbd>→</kbd> run by run</p>
    </div>
    <ul>
      <li
        v-for="({ title, answers: own }, i) in groups"
        :key="own[0].run"
        class="row card"
        :class="{ chosen: own.some(isChosen) }"
        @click="choose(own[0])"
      >
        <p class="row title">
          <VerdictMark :verdict="own[0].verdict.correct" icon-only />
          <strong>{{ title }}</strong>
        </p>
        <p class="row small runs">
          <button
            v-for="answer in own"
            :key="answer.run"
            class="truncate"
            :aria-pressed="isChosen(answer)"
            @click.stop="choose(answer)"
          >
            {{ answer.name }}
          </button>
        </p>
        <kbd v-if="DIGITS[i] && groups.length > 1">{{ DIGITS[i] }}</kbd>
      </li>
    </ul>
  </section>
</template>

<style scoped>
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}

li {
  max-width: 100%;
  padding: 5px 8px;
  cursor: pointer;
}

li:hover {
  border-color: var(--border-strong);
}

li.chosen {
  border-color: var(--accent);
  background: var(--accent-soft);
}

.hint,
.title {
  gap: 4px;
}

.title {
  flex: none;
  font-size: 12px;
}

.runs {
  flex-wrap: wrap;
  gap: 0 10px;
  min-width: 0;
  color: var(--muted);
}

[aria-pressed="true"] {
  color: var(--accent);
  text-decoration: underline;
  text-underline-offset: 2px;
}
</style>
