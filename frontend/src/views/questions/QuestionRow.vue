<script setup lang="ts">
import { computed } from "vue";

import type { Instance } from "@/api/types";
import MarkedQuery from "@/components/MarkedQuery.vue";
import VerdictMark from "@/components/VerdictMark.vue";
import { useAddress } from "@/selection/address";
import { ANSWER_STATUSES, STATUSES } from "@/wording";

import AnswerLines from "../answers/AnswerLines.vue";
import { isAnswer } from "../answers/explain";
import { describeQuestion } from "../instance/explain";
import AnswerTablePreview from "./AnswerTablePreview.vue";

const { instance } = defineProps<{ instance: Instance }>();

const address = useAddress();
const cause = computed(() =>
  instance.verdicts[0].correct === false ? instance.differences.at(0) : undefined,
);
</script>

<template>
  <div class="question">
    <VerdictMark :verdict="instance.verdicts[0].correct" icon-only />
    <p class="text">
      <span v-if="instance.earlier_turns.length" class="tag"
        >Turn {{ instance.earlier_turns.length + 1 }}</span
      >
      {{ instance.question ?? `Question ${instance.index}` }}
    </p>
    <p class="muted facts">
      {{ describeQuestion(instance) }}
      <template v-if="instance.verdicts[0].exact_match !== null">
        · {{ instance.verdicts[0].exact_match ? "exact match" : "no exact match" }}
      </template>
      <template v-if="instance.verdicts[0].status !== 'ok'">
        ·
        <strong>{{
          (instance.table_qa ? ANSWER_STATUSES : STATUSES)[instance.verdicts[0].status].label.toLowerCase()
        }}</strong>
      </template>
    </p>
    <p v-if="cause" class="cause">
      <strong>{{ cause.title }}:</strong> {{ cause.message }}
    </p>
    <AnswerLines v-if="isAnswer(instance)" :instance="instance" />
    <div v-else class="queries">
      <span class="prediction">pred</span>
      <AnswerTablePreview v-if="address.run?.kind === 'rows'" :instance="instance" />
      <MarkedQuery v-else class="query" :query="instance.prediction" side="prediction" />
      <span class="gold">gold</span>
      <MarkedQuery class="query" :query="instance.gold" side="gold" />
    </div>
  </div>
</template>

<style scoped>
.question {
  display: grid;
  grid-template-columns: 20px minmax(0, 1fr);
  padding: 8px 12px;
}

.text,
.cause,
.query {
  display: -webkit-box;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 4;
  overflow: hidden;
  overflow-wrap: anywhere;
}

.text {
  font-size: 12.5px;
  font-weight: 500;
}

.facts,
.queries {
  grid-column: 2;
  font-size: 11px;
}

.cause {
  grid-column: 2;
  margin-top: 2px;
  -webkit-line-clamp: 2;
  font-size: 11.5px;
}

.cause strong {
  color: var(--wrong-text);
  font-weight: 500;
}

.queries {
  display: grid;
  grid-template-columns: 29px minmax(0, 1fr);
  gap: 2px 0;
  margin-top: 4px;
  line-height: 1.5;
}

.query {
  padding-left: 1px;
}

span.prediction {
  color: var(--prediction);
}

span.gold {
  color: var(--gold);
}
</style>
