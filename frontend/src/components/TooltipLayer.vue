<script setup lang="ts">
import { useWindowSize } from "@vueuse/core";
import { computed } from "vue";

import { tooltip } from "./tooltip";

const WIDTH = 320;
const GAP = 14;
const { width, height } = useWindowSize();

/** Below and to the right of its point, unless the window's edge is near. */
const position = computed(() => {
  const { x = 0, y = 0 } = tooltip.value ?? {};
  return {
    maxWidth: `${WIDTH}px`,
    ...(x + WIDTH + GAP < width.value ? { left: `${x + GAP}px` } : { right: `${width.value - x}px` }),
    ...(y < height.value * 0.7 ? { top: `${y + GAP}px` } : { bottom: `${height.value - y + GAP}px` }),
  };
});
</script>

<template>
  <div v-if="tooltip" class="floating tooltip" role="tooltip" aria-hidden="true" :style="position">
    <p class="title" :class="{ mono: tooltip.tip.code }">{{ tooltip.tip.title }}</p>
    <p v-for="(line, i) in tooltip.tip.lines" :key="i" class="muted">{{ line }}</p>
  </div>
</template>

<style scoped>
.tooltip {
  position: fixed;
  z-index: 50;
  padding: 6px 9px;
  font-size: 12px;
  overflow-wrap: anywhere;
  pointer-events: none;
}

.title {
  display: -webkit-box;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 8;
  overflow: hidden;
  font-weight: 500;
}
</style>
