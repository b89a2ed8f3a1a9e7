<script setup lang="ts">
import { computed } from "vue";

import type { Excerpt } from "@/api/types";
import { count } from "@/format";
import type { Side } from "@/selection/table";

import { ROW_MARKS } from "./results";

const {
  excerpt,
  blanks = 0,
  side = undefined,
} = defineProps<{
  excerpt: Excerpt;
  /** Of a result. A plain table has none, and its rows go unnumbered. */
  side?: Side;
  /** Empty lines after the marked rows, which bring equal rows level with the other table's. */
  blanks?: number;
}>();

const lines = computed(() => {
  const firstEqual = excerpt.rows.findIndex(({ mark }) => mark === "same");
  const rows: (Excerpt["rows"][number] | undefined)[] = excerpt.rows;
  return firstEqual < 0 ? rows : rows.toSpliced(firstEqual, 0, ...Array<undefined>(blanks));
});
</script>

<template>
  <table class="table figures" :class="side">
    <thead>
      <tr>
        <th v-if="side" class="place">Row</th>
        <th v-for="({ name, paired }, i) in excerpt.columns" :key="i" :class="{ unpaired: !paired }">
          {{ name }} <span v-if="!paired" class="tag">{{ side === "gold" ? "missing" : "extra" }}</span>
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(row, i) in lines" :key="i" :class="row?.mark" :aria-hidden="!row">
        <td v-if="side" class="place muted">
          {{ row && count(row.number) }}
          <strong v-if="row?.mark && row.mark !== 'same'">{{ ROW_MARKS[row.mark].label }}</strong>
        </td>
        <td
          v-for="({ paired }, column) in excerpt.columns"
          :key="column"
          :class="{ unpaired: row && !paired, muted: row?.cells[column] === null }"
        >
          {{ row && (row.cells[column] ?? "NULL") }}
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.prediction {
  --side: var(--prediction);
  --side-soft: var(--prediction-soft);
}

.gold {
  --side: var(--gold);
  --side-soft: var(--gold-soft);
}

.table {
  font-size: 12px;
}

.table :is(th, td) {
  height: 24px;
  padding: 0 8px;
  vertical-align: middle;
  white-space: nowrap;
}

.table th {
  position: sticky;
  top: 0;
  background: var(--surface);
  box-shadow: 0 1px var(--border);
}

.place {
  width: 1%;
  font-size: 11px;
}

.missing,
.extra,
.table .unpaired {
  background: var(--side-soft);
}

:is(.missing, .extra) .place {
  color: var(--side);
}

.moved,
.tied,
.repeat {
  background: var(--sunken);
}

:is(.moved, .tied, .repeat) strong {
  color: var(--text);
}
</style>
