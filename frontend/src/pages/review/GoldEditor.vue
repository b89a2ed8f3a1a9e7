<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed, onMounted, onUnmounted, ref, useTemplateRef } from "vue";

import { api } from "@/api/client";
import { useAction, useRequest } from "@/api/requests";
import type { DecisionRequest, ReviewAnswer, ReviewItem } from "@/api/types";
import { useDraft } from "@/views/instance/drafts";
import ResultPair from "@/views/instance/ResultPair.vue";
import SqlEditor from "@/views/instance/SqlEditor.vue";
import TrialWait from "@/views/instance/TrialWait.vue";

import CaseSides from "./CaseSides.vue";
import { asGold } from "./groups";
import { onKeys } from "./keys";

const {
  dataset,
  item,
  answer = undefined,
  from,
  save,
} = defineProps<{
  dataset: string;
  item: ReviewItem;
  answer?: ReviewAnswer;
  from: "gold" | "answer";
  save: (decision: DecisionRequest, isOpen: () => boolean) => Promise<void>;
}>();
const emit = defineEmits<{ close: [] }>();

const origin = from === "answer" ? answer : undefined;
const start = (origin && asGold(origin)) ?? item.golds[0];
const text = useDraft(`${dataset} ${origin?.run ?? from}`, item.index, "gold", start);

const tried = ref(text.value);
const runnable = computed(() => (item.type ? undefined : answer));
const trial = useRequest(
  [() => runnable.value?.run, () => runnable.value?.verdict.rules, () => tried.value],
  (run, rules, gold) => api.trial(run, item.index, { rules, gold }),
);
const failure = computed(() => trial.reply?.verdict.status === "gold_error" && trial.reply.verdict.error);
/** SQL is saved only once its result has been on show. */
const ready = computed(
  () => !runnable.value || (tried.value === text.value && !trial.loading && trial.reply && !failure.value),
);

const saving = useAction();
let open = true;
onUnmounted(() => (open = false));

function proceed(): void {
  if (!ready.value)
    return tried.value === text.value && trial.error ? trial.retry() : void (tried.value = text.value);
  if (saving.busy) return;
  void saving.run(async () => {
    // The server reads a run's own answer as its scorer did, without any fence or prose around it.
    const gold = origin && text.value === start ? { run: origin.run } : { gold: text.value };
    await save({ action: "correct", ...gold }, () => open);
    text.value = start;
    emit("close");
  });
}

const input = useTemplateRef("input");
onMounted(() => input.value?.select());
onKeys(["Escape"], () => emit("close"));
</script>

<template>
  <CaseSides :item="item" :answer="answer" @keydown.esc="$emit('close')">
    <h3>
      Corrected gold <span v-if="origin" class="muted">· from {{ origin.name }}</span>
    </h3>
    <input
      v-if="item.type"
      ref="input"
      v-model="text"
      class="input mono"
      aria-label="Corrected gold"
      @keydown.enter="proceed"
    />
    <SqlEditor v-else v-model="text" class="editor" label="Corrected gold" autofocus @run="proceed" />
    <div class="row buttons">
      <button class="button primary" :aria-disabled="saving.busy" @click="proceed">
        <LoaderCircle v-if="saving.busy || trial.loading" class="spin" /> {{ ready ? "Save" : "Run" }}
        <kbd aria-hidden="true">{{ item.type ? "" : "Ctrl " }}Enter</kbd>
      </button>
      <button class="button" @click="$emit('close')">Cancel <kbd aria-hidden="true">Esc</kbd></button>
      <button v-if="text !== start" class="button quiet push" @click="text = start">Reset</button>
    </div>
    <p v-if="saving.error || failure" class="problem small" role="alert">{{ saving.error || failure }}</p>
  </CaseSides>
  <section v-if="runnable" class="field" aria-label="Results">
    <h3>
      Results
      <span class="muted"
        >· {{ tried === text ? "with the corrected gold, not yet saved" : "before your latest edits" }}</span
      >
    </h3>
    <ResultPair v-if="trial.reply" :findings="trial.reply" />
    <TrialWait v-else :trial="trial" />
  </section>
</template>

<style scoped>
.editor {
  flex: auto;
}

.buttons {
  gap: 6px;
  margin-top: 2px;
}
</style>
