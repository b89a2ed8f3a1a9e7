<script setup lang="ts">
import { computed, ref } from "vue";

import type { Corrections, InferredColumn, InferredTable } from "@/api/types";
import { plural } from "@/format";

import { selected, type Correct } from "./corrections";
import InferredColumnRows from "./InferredColumnRows.vue";

const { table, tables, first } = defineProps<{
  table: InferredTable;
  tables: InferredTable[];
  kinds: string[];
  corrections: Corrections;
  first: boolean;
}>();
defineEmits<{ correct: Parameters<Correct> }>();

const doubts = computed(() => table.columns.filter(({ doubt }) => doubt).length);
const open = ref(first || doubts.value > 0);

const isUnique = ({ distinct, missing }: InferredColumn, { rows }: InferredTable) =>
  Boolean(distinct) && distinct === rows - missing;
const keys = computed(() => table.columns.filter((column) => isUnique(column, table) && !column.missing));
const siblings = computed(() => tables.filter(({ database }) => database === table.database));
const targets = computed(() =>
  siblings.value.flatMap((other) =>
    other.columns.filter((column) => isUnique(column, other)).map(({ name }) => `${other.name}.${name}`),
  ),
);
const linkable = computed(() => siblings.value.length > 1 || table.columns.some((it) => it.refers_to));
</script>

<template>
  <details class="card" :open="open" @toggle="open = ($event.target as HTMLDetailsElement).open">
    <summary>
      <strong>{{ table.name }}</strong>
      <span class="muted">
        {{ plural(table.rows, "row") }} · {{ plural(table.columns.length, "column") }}</span
      >
      <span v-if="doubts" class="doubts">{{ plural(doubts, "doubt") }}</span>
    </summary>
    <template v-if="open">
      <div class="field about">
        <label class="row">
          Key
          <select
            class="input"
            :aria-label="`Key of ${table.name}`"
            :value="corrections.keys[table.name] ?? table.key ?? 'none'"
            @change="$emit('correct', 'keys', table.name, selected($event))"
          >
            <option value="none">None</option>
            <option v-for="{ name } in keys" :key="name" :value="name">{{ name }}</option>
          </select>
          <span v-if="siblings.length < tables.length" class="tag push">{{ table.database }}</span>
        </label>
        <p v-for="note in table.notes" :key="note" class="muted small">{{ note }}.</p>
      </div>
      <table class="table">
        <thead>
          <tr>
            <th class="name">Column</th>
            <th class="kind">Kind</th>
            <th>Values</th>
            <th v-if="linkable" class="link">Refers to</th>
          </tr>
        </thead>
        <tbody>
          <InferredColumnRows
            v-for="column in table.columns"
            :key="column.name"
            v-bind="{ column, kinds, corrections }"
            :name="`${table.name}.${column.name}`"
            :targets="linkable ? targets : undefined"
            @correct="(...change) => $emit('correct', ...change)"
          />
        </tbody>
      </table>
    </template>
  </details>
</template>

<style scoped>
details {
  overflow-wrap: anywhere;
}

summary {
  padding: 7px 10px;
  cursor: pointer;
}

summary span {
  margin-left: 8px;
}

.doubts {
  color: var(--wrong-text);
}

.about {
  padding: 0 10px 4px;
}

.about select {
  width: 200px;
}

table {
  table-layout: fixed;
}

.name {
  width: 24%;
}

.kind {
  width: 120px;
}

.link {
  width: 150px;
}
</style>
