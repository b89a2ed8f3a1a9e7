<script setup lang="ts">
import { computed, useTemplateRef } from "vue";

import { cssColour } from "@/components/theme";
import { hideTooltip, tooltip } from "@/components/tooltip";
import type { Tally } from "@/selection/score";

import ChartCanvas from "./ChartCanvas.vue";
import { paint, type Box } from "./legend";
import { strands } from "./strands";
import { describeTally } from "./tips";

/** Lines that each stand for some questions. There are hundreds, so they are on a canvas unless being saved. */
const { lines, most, thickest, box, code } = defineProps<{
  lines: { d: string; tally: Tally; title: string; faint?: boolean }[];
  /** The number of questions at which a line is `thickest` pixels wide. */
  most: number;
  thickest: number;
  /** The part of the chart that they lie in, in whole pixels. */
  box: Box;
  saving: boolean;
  /** Whether the titles are SQL. */
  code?: boolean;
}>();
const emit = defineEmits<{ hover: [line?: number] }>();

const canvas = useTemplateRef("canvas");

/** Lines often stay where they are from one selection to the next. */
const paths = computed<Map<string, Path2D>>(
  (kept) => new Map(lines.map(({ d }) => [d, kept?.get(d) ?? new Path2D(d)])),
);
const strokes = computed(() =>
  lines.flatMap(({ d, tally, faint }, line) => {
    const path = paths.value.get(d) as Path2D;
    return strands(tally, most, thickest, faint).map((strand) => ({ strand, d, path, line }));
  }),
);

function draw(context: CanvasRenderingContext2D): void {
  for (const { strand, path } of strokes.value) {
    context.strokeStyle = cssColour(strand.colour);
    context.globalAlpha = strand.opacity;
    context.lineWidth = strand.width;
    context.translate(0, strand.shift);
    context.stroke(path);
    context.translate(0, -strand.shift);
  }
}

function lineAt(context: CanvasRenderingContext2D, x: number, y: number): number | undefined {
  context.resetTransform();
  return strokes.value.findLast(({ strand, path }) => {
    context.lineWidth = Math.max(strand.width, 2);
    return context.isPointInStroke(path, x, y - strand.shift);
  })?.line;
}

function hover({ buttons, offsetX, offsetY, clientX: x, clientY: y }: PointerEvent): void {
  if (buttons || !canvas.value?.context) return;
  const line = lineAt(canvas.value.context, box.x + offsetX, box.y + offsetY);
  if (line === undefined) return leave();
  const { title, tally } = lines[line];
  tooltip.value = { tip: { title, code, lines: [describeTally(tally)] }, x, y };
  emit("hover", line);
}

function leave(): void {
  hideTooltip();
  emit("hover");
}
</script>

<template>
  <g fill="none">
    <template v-if="saving">
      <path
        v-for="({ strand, d }, i) in strokes"
        :key="i"
        :d="d"
        :stroke="paint(strand.colour)"
        :stroke-width="strand.width"
        :stroke-opacity="strand.opacity"
        :transform="`translate(0,${strand.shift})`"
      />
    </template>
    <ChartCanvas v-else ref="canvas" :box="box" :draw="draw" @pointermove="hover" @pointerleave="leave" />
  </g>
</template>
