<script setup lang="ts">
import { least, range } from "d3-array";
import { computed, ref } from "vue";

import { vTip } from "@/components/tooltip";

/** A stretch of a vertical axis that is brushed as a whole. */
export interface Stop {
  top: number;
  bottom: number;
  label: string;
}

const { stops, chosen } = defineProps<{
  label: string;
  x: number;
  /** From top to bottom. */
  stops: Stop[];
  /** Positions in `stops`, ascending. */
  chosen: number[];
}>();
const emit = defineEmits<{ brush: [chosen: number[], continued: boolean] }>();

const WIDTH = 16;
const top = computed(() => stops[0].top);
const bottom = computed(() => stops[stops.length - 1].bottom);
/** Neighbouring chosen stops as one stretch each. */
const stretches = computed(() => {
  const firsts = chosen.filter((stop) => !chosen.includes(stop - 1));
  const lasts = chosen.filter((stop) => !chosen.includes(stop + 1));
  return firsts.map((first, i) => ({
    y: stops[first].top,
    height: stops[lasts[i]].bottom - stops[first].top,
  }));
});

let anchor = 0;
const head = ref(0);
let drag: { startY: number; moved: boolean } | undefined;

function choose(continued: boolean): void {
  emit("brush", range(Math.min(anchor, head.value), Math.max(anchor, head.value) + 1), continued);
}

function stopAt(event: PointerEvent): number {
  const y = event.clientY - (event.currentTarget as Element).getBoundingClientRect().top + top.value;
  return least(range(stops.length), (i) => Math.max(stops[i].top - y, y - stops[i].bottom)) ?? 0;
}

function start(event: PointerEvent): void {
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  anchor = head.value = stopAt(event);
  drag = { startY: event.clientY, moved: false };
}

function move(event: PointerEvent): void {
  if (!drag) return;
  const stop = stopAt(event);
  if (drag.moved ? stop === head.value : Math.abs(event.clientY - drag.startY) < 3) return;
  head.value = stop;
  choose(drag.moved);
  drag.moved = true;
}

/** A click chooses one stop, or clears what is chosen. */
function end(): void {
  if (drag && !drag.moved) emit("brush", chosen.length ? [] : [anchor], false);
  drag = undefined;
}

function step(by: number, event: KeyboardEvent): void {
  head.value = chosen.length ? Math.min(Math.max(head.value + by, 0), stops.length - 1) : 0;
  if (!event.shiftKey || !chosen.length) anchor = head.value;
  choose(chosen.length > 0);
}
</script>

<template>
  <g>
    <line class="axis" :x1="x" :x2="x" :y1="top" :y2="bottom" />
    <rect
      v-for="(stretch, i) in stretches"
      :key="i"
      v-bind="stretch"
      class="chosen"
      :x="x - 5"
      width="10"
      rx="3"
    />
    <rect
      v-tip="{ title: 'Drag to select a range', lines: ['Or use the arrow keys, with Shift to extend.'] }"
      class="track"
      role="slider"
      tabindex="0"
      aria-orientation="vertical"
      :aria-label="label"
      :aria-valuenow="head"
      :aria-valuetext="chosen.map((stop) => stops[stop].label).join(', ') || 'No range'"
      :x="x - WIDTH / 2"
      :y="top"
      :width="WIDTH"
      :height="bottom - top"
      rx="4"
      @pointerdown.left="start"
      @pointermove="move"
      @pointerup="end"
      @pointercancel="drag = undefined"
      @keydown.up.prevent="step(-1, $event)"
      @keydown.down.prevent="step(1, $event)"
      @keydown.delete="emit('brush', [], false)"
    />
  </g>
</template>

<style scoped>
.track {
  fill: var(--accent);
  fill-opacity: 0;
  cursor: ns-resize;
  touch-action: none;
}

.track:hover {
  fill-opacity: 0.1;
}

.chosen {
  fill: var(--accent);
  fill-opacity: 0.25;
  stroke: var(--accent);
}
</style>
