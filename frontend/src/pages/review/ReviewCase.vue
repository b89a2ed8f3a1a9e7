<script setup lang="ts">
import { computed, defineAsyncComponent, ref, useTemplateRef } from "vue";

import { useRequest } from "@/api/requests";
import type { DatasetInfo, ReviewItem } from "@/api/types";
import { loadInstances } from "@/selection/instances";
import CounterexampleView from "@/views/instance/CounterexampleView.vue";
import EarlierTurns from "@/views/instance/EarlierTurns.vue";
import StoredResults from "@/views/instance/StoredResults.vue";
import SampleRows from "@/views/schema/SampleRows.vue";

import AnswerGroups from "./AnswerGroups.vue";
import CaseHeader from "./CaseHeader.vue";
import CaseReasons from "./CaseReasons.vue";
import CaseSides from "./CaseSides.vue";
import DecisionButtons from "./DecisionButtons.vue";
import { groupAnswers } from "./groups";
import { onKeys } from "./keys";
import type { Review } from "./review";

const GoldEditor = defineAsyncComponent(() => import("./GoldEditor.vue"));

const { dataset, item, review } = defineProps<{ dataset: DatasetInfo; item: ReviewItem; review: Review }>();

const groups = computed(() => groupAnswers(item.answers, review.name));
const chosen = ref(groups.value.at(0)?.answers[0].run);
const answer = computed(
  () => item.answers.find(({ run }) => run === chosen.value) ?? groups.value.at(0)?.answers[0],
);
const source = computed(
  () =>
    answer.value && {
      dataset: dataset.id,
      revision: dataset.revision,
      run: answer.value.run,
      rules: answer.value.verdict.rules,
    },
);
/** It adds marks and earlier turns to what the item already shows. */
const detailed = useRequest([() => source.value], async (own) => (await loadInstances(own, [item.index]))[0]);

/** Where the correction under way starts from. */
const correcting = ref<"gold" | "answer">();

const body = useTemplateRef("body");
onKeys(
  ["PageDown", "PageUp"],
  (key) => body.value?.scrollBy({ top: (key === "PageUp" ? -0.8 : 0.8) * body.value.clientHeight }),
  { repeats: true },
);
</script>

<template>
  <article class="card" aria-label="Current item">
    <CaseHeader :item="item" :answer="answer" />
    <div ref="body" class="body" tabindex="0" role="group" aria-label="Question and answers">
      <EarlierTurns v-if="detailed.reply" :turns="detailed.reply.earlier_turns" />
      <div class="field">
        <p class="question">{{ item.question ?? `Question ${item.index}` }}</p>
        <p v-if="item.evidence" class="muted">Evidence: {{ item.evidence }}</p>
      </div>
      <CaseReasons :item="item" :answer="answer" />
      <AnswerGroups
        v-if="groups.length"
        :model-value="answer?.run"
        :groups="groups"
        @update:model-value="chosen = $event"
      />
      <GoldEditor
        v-if="correcting"
        :dataset="dataset.id"
        :item="item"
        :answer="answer"
        :from="correcting"
        :save="(decision, isOpen) => review.submit(item, decision, isOpen)"
        @close="correcting = undefined"
      />
      <template v-else>
        <CaseSides :item="item" :answer="answer" :instance="detailed.reply" />
        <template v-if="source && answer && !item.type && answer.verdict.status !== 'no_database'">
          <CounterexampleView
            v-if="answer.verdict.counterexample"
            :key="answer.run"
            :source="source"
            :index="item.index"
            :script="answer.verdict.counterexample"
            :queries="[answer.prediction, ...item.golds]"
          />
          <section class="field" aria-label="Results">
            <h3>
              Results <span v-if="answer.verdict.counterexample" class="muted">· on the real database</span>
            </h3>
            <StoredResults
              :key="answer.run"
              :source="source"
              :index="item.index"
              :correct="answer.verdict.correct"
            />
          </section>
        </template>
      </template>
      <SampleRows
        v-if="item.type && !dataset.missing_databases.includes(item.database)"
        :database="item.database"
      />
    </div>
    <DecisionButtons
      v-if="!correcting"
      :item="item"
      :answer="answer"
      :queue="review.name"
      @decide="review.decide(item, $event)"
      @correct="correcting = $event"
    />
  </article>
</template>

<style scoped>
article {
  display: flex;
  flex-direction: column;
}

.body {
  position: relative;
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  grid-auto-rows: max-content;
  gap: 12px;
  padding: 14px 18px;
  overflow-y: auto;
  overflow-wrap: anywhere;
}

.body :deep(section) {
  grid-template-columns: minmax(0, 1fr);
}

.body :deep(h3) {
  font-size: 12px;
}

.body :deep(h3 .muted) {
  font-weight: 400;
}

.question {
  font-size: 16px;
  font-weight: 550;
}
</style>
