<script setup lang="ts">
import { computed } from "vue";

import type { Corrections, InferredColumn } from "@/api/types";
import { count, sentenceCase } from "@/format";

import { READINGS, selected, type Correct } from "./corrections";

const { column, name, targets } = defineProps<{
  column: InferredColumn;
  /** As `table.column`. */
  name: string;
  kinds: string[];
  /** What it could refer to, where the database has links at all. */
  targets?: string[];
  corrections: Corrections;
}>();
defineEmits<{ correct: Parameters<Correct> }>();

const facts = computed(() =>
  [
    column.distinct !== null && `${count(column.distinct)} distinct`,
    column.missing && `${count(column.missing)} missing`,
    ...column.notes,
  ].filter(Boolean),
);
const links = computed(
  () => new Set([column.refers_to, ...(targets ?? [])].filter((it) => it && it !== name)),
);
</script>

<template>
  <tr>
    <th scope="row">{{ column.name }}</th>
    <td>
      <select
        class="input"
        :class="{ corrected: corrections.kinds[name] }"
        :aria-label="`Kind of ${name}`"
        :value="corrections.kinds[name] ?? column.kind"
        @change="$emit('correct', 'kinds', name, selected($event))"
      >
        <option v-for="kind in kinds" :key="kind">{{ kind }}</option>
      </select>
    </td>
    <td>
      <p class="truncate" :title="column.examples.join('\n')">{{ column.examples.join(" · ") }}</p>
      <p class="muted small">
        {{ facts.join(" · ") }}
        <button
          v-for="choice in column.doubt ? [] : column.choices"
          :key="choice"
          type="button"
          class="other"
          @click="$emit('correct', READINGS[choice].what, name, choice)"
        >
          {{ READINGS[choice].label }} instead
        </button>
      </p>
    </td>
    <td v-if="targets">
      <select
        class="input"
        :class="{ corrected: corrections.links[name] }"
        :aria-label="`What ${name} refers to`"
        :value="corrections.links[name] ?? column.refers_to ?? 'none'"
        @change="$emit('correct', 'links', name, selected($event))"
      >
        <option value="none">–</option>
        <option v-for="link in links" :key="String(link)" :value="link">{{ link }}</option>
      </select>
    </td>
  </tr>
  <tr v-if="column.doubt" class="doubt">
    <td :colspan="targets ? 4 : 3">
      <div class="row problem">
        <p>{{ sentenceCase(column.doubt) }}</p>
        <button
          v-for="choice in column.choices"
          :key="choice"
          type="button"
          class="button"
          @click="$emit('correct', READINGS[choice].what, name, choice)"
        >
          {{ READINGS[choice].label }}
        </button>
      </div>
    </td>
  </tr>
</template>

<style scoped>
tr > :is(th, td) {
  padding-block: 4px;
  vertical-align: middle;
}

select {
  padding: 0 4px;
  text-overflow: ellipsis;
}

.corrected {
  border-color: var(--accent);
  color: var(--accent);
}

.other {
  margin-right: 10px;
  color: var(--accent);
}

.doubt > td {
  padding: 0 10px 8px;
  border-top: 0;
}

.problem p {
  flex: 1;
}
</style>
