<script setup lang="ts">
import { paint, shapePath, type LegendEntry } from "./legend";

defineProps<{ entries: LegendEntry[] }>();
</script>

<template>
  <ul aria-label="Legend">
    <li v-for="({ label, colour, shape }, i) in entries" :key="i" v-memo="[label, colour, shape]">
      <svg v-if="colour" width="10" height="10" aria-hidden="true">
        <path :d="shapePath(shape ?? 'square', 5, 5, 4)" :fill="paint(colour)" />
      </svg>
      <span class="truncate" :title="label">{{ label }}</span>
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 1px 10px;
  color: var(--muted);
  font-size: 11px;
}

li {
  display: flex;
  align-items: center;
  gap: 4px;
  max-width: 100%;
}

svg {
  flex: none;
}
</style>
