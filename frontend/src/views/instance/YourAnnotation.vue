<script setup lang="ts">
import { computed } from "vue";

import { useAnnotations } from "@/api/annotations";
import { useRequest } from "@/api/requests";
import type { AnnotationChange } from "@/api/types";
import StateMessage from "@/components/StateMessage.vue";
import { failed } from "@/components/states";
import { vTip } from "@/components/tooltip";
import { count } from "@/format";
import { useAddress } from "@/selection/address";
import type { Source } from "@/selection/table";
import { USER_VERDICTS } from "@/wording";

import TagInput from "./TagInput.vue";

const NOTE_LENGTH = 10_000;

const { source, index } = defineProps<{ source: Source; index: number }>();

const annotations = useAnnotations();
const run = useAddress().dataset?.runs.find(({ id }) => id === source.run);
const stored = useRequest([() => ({ run: source.run, revision: annotations.revision })], ({ run }) =>
  annotations.of(run),
);
const waiting = computed(() => run && annotations.waiting(run, index));
const own = computed(() => ({
  verdict: null,
  tags: [],
  note: "",
  ...stored.reply?.get(index),
  ...waiting.value,
}));
const outdated = computed(() => waiting.value?.verdict === undefined && own.value.outdated);
const knownTags = computed(() => [
  ...new Set([...(stored.reply?.values() ?? [])].flatMap(({ tags }) => tags)),
]);

const progress = computed(() => {
  if (waiting.value) return annotations.error ? "" : "Saving…";
  return own.value.verdict || own.value.tags.length || own.value.note ? "Saved" : "";
});

function edit(change: AnnotationChange): void {
  if (run) annotations.edit(source.dataset, run, index, change);
}
</script>

<template>
  <section class="field own" aria-label="Your verdict">
    <div class="row">
      <h3>Your verdict</h3>
      <span class="push muted small" role="status">{{ progress }}</span>
    </div>
    <template v-if="stored.reply">
      <div class="choices">
        <button
          v-for="({ label, meaning }, verdict) in USER_VERDICTS"
          :key="verdict"
          v-tip="meaning"
          class="button"
          :aria-pressed="own.verdict === verdict"
          @click="edit({ verdict: own.verdict === verdict ? null : verdict })"
        >
          {{ label }}
        </button>
      </div>
      <div v-if="outdated" class="field small outdated" role="note">
        <p>
          You chose <strong>{{ USER_VERDICTS[outdated.verdict].label }}</strong> before the prediction or gold
          changed, so that no longer applies.
        </p>
        <details>
          <summary>What you judged</summary>
          <p>
            Prediction: <code>{{ outdated.prediction }}</code>
          </p>
          <p>
            Gold: <code>{{ outdated.gold }}</code>
          </p>
        </details>
        <button class="button" @click="edit({ verdict: null })">Discard it</button>
      </div>
      <TagInput :tags="own.tags" :known="knownTags" @change="edit({ tags: $event })" />
      <textarea
        class="input"
        aria-label="Note"
        placeholder="Write a note"
        :maxlength="NOTE_LENGTH"
        :value="own.note"
        @input="edit({ note: ($event.target as HTMLTextAreaElement).value })"
      />
      <p v-if="own.note.length >= NOTE_LENGTH" class="problem small" role="alert">
        A note ends at {{ count(NOTE_LENGTH) }} characters.
      </p>
      <p v-if="waiting && annotations.error" class="problem small" role="alert">
        Not saved yet: {{ annotations.error }} This browser keeps your changes and goes on trying.
      </p>
      <p class="muted small">Kept apart from the scores.</p>
    </template>
    <StateMessage v-else-if="stored.error" v-bind="failed(stored.error, stored.retry)" />
  </section>
</template>

<style scoped>
.own {
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}

.choices {
  display: flex;
  gap: 4px;
}

.choices .button {
  flex: auto;
  justify-content: center;
  padding: 0;
  font-size: 12px;
}

.choices [aria-pressed="true"] {
  border-color: var(--accent);
  background: var(--accent-soft);
}

.outdated {
  justify-items: start;
  padding: 8px 10px;
  border-radius: var(--radius);
  background: var(--sunken);
}

textarea {
  height: auto;
  min-height: 66px;
  max-height: 40vh;
  padding-block: 4px;
  color: inherit;
  font: inherit;
  resize: vertical;
  field-sizing: content;
}
</style>
