<script setup lang="ts">
import { vTip, type Tip } from "@/components/tooltip";

import type { Box } from "./legend";

/** A part of a chart that can be hovered, pressed, and reached by keyboard. */
defineProps<{
  box: Box;
  tip: Tip;
  pressed: boolean;
}>();
defineEmits<{ press: [event: Event] }>();
</script>

<template>
  <g
    v-tip="tip"
    class="chart-button"
    role="button"
    tabindex="0"
    :aria-description="[tip.title, ...(tip.lines ?? [])].filter(Boolean).join('. ')"
    :aria-pressed="pressed"
    @click="$emit('press', $event)"
    @keydown.enter.space.prevent="$emit('press', $event)"
  >
    <rect :x="box.x" :y="box.y" :width="box.width" :height="box.height" rx="3" class="area" />
    <slot />
  </g>
</template>

<style scoped>
.chart-button {
  outline: none;
  cursor: pointer;
}

.area {
  fill: var(--accent);
  fill-opacity: 0;
}

.chart-button:hover > .area {
  fill-opacity: 0.08;
}

[aria-pressed="true"] > .area {
  fill-opacity: 0.14;
}

:focus-visible > .area {
  stroke: var(--accent);
  stroke-width: 2;
}
</style>
