<script setup lang="ts">
import { computed } from "vue";

import type { MoveInfo } from "@/api/types";
import { vTip } from "@/components/tooltip";

const { subject, moves } = defineProps<{ subject: string; columns: string[]; moves: MoveInfo[] }>();

const groups = computed(() => {
  const [sure, unsure] = [true, false].map((wanted) => moves.filter((move) => move.significant === wanted));
  return [
    { title: "More than chance", rows: sure, sure: true },
    {
      title: sure.length ? "Could be chance" : "None is significant: all of these could be chance",
      rows: unsure,
      sure: false,
    },
  ].filter(({ rows }) => rows.length);
});
</script>

<template>
  <div class="sheet" tabindex="0">
    <table class="table">
      <thead>
        <tr>
          <th scope="col">{{ subject }}</th>
          <th v-for="column in columns" :key="column" scope="col">{{ column }}</th>
        </tr>
      </thead>
      <tbody v-for="{ title, rows, sure } in groups" :key="title" :class="{ sure }">
        <tr class="group small">
          <th :colspan="columns.length + 1" scope="rowgroup">
            {{ title }}
          </th>
        </tr>
        <tr v-for="move in rows" :key="`${move.facet} ${move.label}`">
          <th v-tip="move.title" class="truncate" scope="row">{{ move.title }}</th>
          <slot :move="move" />
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.sheet {
  flex: 1 1 0;
  border-radius: 0 0 8px 8px;
  overflow-y: auto;
}

.table th,
.table :slotted(td) {
  padding: 4px 12px 4px 0;
  text-align: right;
  white-space: nowrap;
  font-variant-numeric: tabular-nums;
}

.table th:first-child {
  width: 100%;
  max-width: 0;
  padding-left: 12px;
  font-variant-numeric: normal;
  text-align: left;
}

tbody:not(.sure) .truncate {
  font-weight: 400;
}

.table .group th {
  padding-block: 2px;
  background: var(--sunken);
  color: var(--muted);
}

.sure :slotted(.better) {
  color: var(--right-text);
  font-weight: 600;
}

.sure :slotted(.worse) {
  color: var(--wrong-text);
  font-weight: 600;
}
</style>
