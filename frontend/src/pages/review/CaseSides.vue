<script setup lang="ts">
import type { Instance, MarkedSql, ReviewAnswer, ReviewItem } from "@/api/types";
import MarkedQuery from "@/components/MarkedQuery.vue";
import AnswerText from "@/views/answers/AnswerText.vue";

/** An answer beside the golds. The slot stands in for the golds while they are being corrected. */
const {
  item,
  answer = undefined,
  instance = undefined,
} = defineProps<{ item: ReviewItem; answer?: ReviewAnswer; instance?: Instance }>();

/** The marks hold only if the instance is of this very answer, and of a gold that still stands. */
function marked(sql: string, side: "prediction" | "gold"): MarkedSql {
  const current =
    instance && instance.prediction.sql === answer?.prediction && item.golds.includes(instance.gold.sql);
  return current && instance[side].sql === sql ? instance[side] : { sql, marks: [] };
}

const isNew = (gold: string) => !item.original_golds.includes(gold);
const isReplaced = (gold: string) => !item.golds.includes(gold);

function titleOf(gold: string, position: number): string {
  if (position > 0) return "Also accepted";
  return isNew(gold) ? "Corrected gold" : "Gold";
}
</script>

<template>
  <div class="sides">
    <section class="side" aria-label="Prediction">
      <h3 class="truncate">
        Prediction <span v-if="answer" class="muted">· {{ answer.name }}</span>
      </h3>
      <template v-if="answer">
        <p v-if="answer.produced_answer !== null" class="card text">
          <AnswerText :text="answer.produced_answer" />
        </p>
        <p class="card text" :class="{ muted: answer.kind === 'code' }">
          <MarkedQuery :query="marked(answer.prediction, 'prediction')" side="prediction" />
        </p>
        <code v-if="answer.verdict.error && answer.verdict.correct === false" class="problem small">{{
          answer.verdict.error
        }}</code>
      </template>
      <p v-else class="card text muted">No run answers this question.</p>
    </section>
    <section class="side" aria-label="Gold">
      <slot>
        <template v-for="(gold, i) in item.golds" :key="i">
          <h3>{{ titleOf(gold, i) }}</h3>
          <p class="card text"><MarkedQuery :query="marked(gold, 'gold')" side="gold" /></p>
        </template>
        <template v-for="gold in item.original_golds.filter(isReplaced)" :key="gold">
          <h3>Original gold</h3>
          <p class="card text muted original"><AnswerText :text="gold" /></p>
        </template>
      </slot>
    </section>
  </div>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 8px;
}

.side {
  display: flex;
  flex-direction: column;
  gap: 4px;
}

.text {
  flex: auto;
  padding: 8px 12px;
  font-size: 12px;
  line-height: 1.65;
  white-space: pre-wrap;
}

.text + h3 {
  margin-top: 4px;
}

.original {
  border-style: dashed;
}
</style>
