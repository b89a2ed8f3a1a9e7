<script setup lang="ts">
import { computed } from "vue";

import type { MarkedSql } from "@/api/types";
import type { Side } from "@/selection/table";

import { splitAtSpans } from "./spans";

const { query } = defineProps<{ query: MarkedSql; side: Side }>();

const pieces = computed(() =>
  splitAtSpans(
    query.sql,
    query.marks.map(([start, end]) => [start, end, true]),
  ),
);
</script>

<template>
  <code v-if="query.sql.trim()" :class="side">
    <component :is="piece.tag ? 'mark' : 'span'" v-for="(piece, i) in pieces" :key="i"
      ><slot v-bind="piece">{{ piece.text }}</slot></component
    >
  </code>
  <span v-else class="muted">(empty)</span>
</template>

<style scoped>
code {
  overflow-wrap: anywhere;
}

mark {
  border-radius: 3px;
  font-weight: 600;
}

.prediction mark {
  background: var(--prediction-soft);
  box-shadow: 0 0 0 1px var(--prediction-soft);
  color: var(--prediction);
}

.gold mark {
  background: var(--gold-soft);
  box-shadow: 0 0 0 1px var(--gold-soft);
  color: var(--gold);
}
</style>
