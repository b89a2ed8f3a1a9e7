<script setup lang="ts" generic="Button extends ChartButton">
import { vTip } from "@/components/tooltip";

import type { ChartButton } from "./tips";

/** The parts of a chart that can be hovered, pressed, and reached by keyboard. They lie over its marks. */
defineProps<{ buttons: Button[] }>();
defineEmits<{ press: [button: Button, event: Event]; hover: [button?: Button] }>();
</script>

<template>
  <g class="buttons" @pointerleave="$emit('hover')">
    <rect
      v-for="(button, i) in buttons"
      :key="button.key ?? i"
      v-tip="button.tip"
      class="chart-button"
      role="button"
      tabindex="0"
      rx="3"
      :x="button.box.x"
      :y="button.box.y"
      :width="button.box.width"
      :height="button.box.height"
      :aria-label="button.tip.title"
      :aria-description="button.tip.lines?.filter(Boolean).join('. ')"
      :aria-pressed="button.pressed"
      @click="$emit('press', button, $event)"
      @keydown.enter.space.prevent="$emit('press', button, $event)"
      @pointerenter="$emit('hover', button)"
    />
  </g>
</template>

<style scoped>
.buttons {
  fill: none;
  pointer-events: all;
  cursor: pointer;
}

.chart-button:hover {
  fill: var(--accent);
  fill-opacity: 0.08;
}

.chart-button[aria-pressed="true"] {
  fill: var(--accent);
  fill-opacity: 0.14;
}

.chart-button:focus {
  outline: none;
}

.chart-button:focus-visible {
  stroke: var(--accent);
  stroke-width: 2;
}
</style>
