<script setup lang="ts">
import { computed } from "vue";

import type { Instance } from "@/api/types";
import VerdictMark from "@/components/VerdictMark.vue";
import { sentenceCase } from "@/format";

import { explain } from "./explain";

const props = defineProps<{
  verdicts: Instance["verdicts"];
  parts: Instance["parts"];
  differences: Instance["differences"];
}>();

const verdict = computed(() => props.verdicts[0]);
const wrong = computed(() => verdict.value.correct === false);
/** A failure's likeliest cause is in the sentence already. */
const further = computed(() => props.differences.slice(wrong.value ? 1 : 0));
</script>

<template>
  <div class="field why">
    <p>
      <strong><VerdictMark :verdict="verdict.correct" />.</strong> {{ explain(props) }}
      <span v-if="wrong && differences.length" class="tag">{{ differences[0].title }}</span>
    </p>
    <code v-if="verdict.error" class="small">{{ verdict.error }}</code>
    <template v-if="further.length">
      <p class="muted small">{{ wrong ? "Further differences" : "Differences from the gold" }}</p>
      <ul aria-label="Differences">
        <li v-for="{ title, message } in further" :key="message">
          {{ sentenceCase(message) }} <span class="tag">{{ title }}</span>
        </li>
      </ul>
    </template>
  </div>
</template>

<style scoped>
.why {
  padding: 10px 12px;
  border-radius: 8px;
  background: var(--sunken);
  overflow-wrap: anywhere;
}

ul {
  padding-left: 16px;
  font-size: 12px;
  list-style: disc;
}

.tag {
  margin-left: 2px;
  background: var(--surface);
  white-space: nowrap;
}
</style>
