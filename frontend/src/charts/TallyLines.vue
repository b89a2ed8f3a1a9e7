<script setup lang="ts">
import { useDevicePixelRatio } from "@vueuse/core";
import { computed, useTemplateRef, watchPostEffect } from "vue";

import { cssColour } from "@/components/theme";
import { hideTooltip, tooltip } from "@/components/tooltip";
import type { Tally } from "@/selection/score";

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
const { pixelRatio } = useDevicePixelRatio();
const pen = computed(() => canvas.value?.getContext("2d", { willReadFrequently: true }));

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

watchPostEffect(() => {
  const [context, ratio] = [pen.value, pixelRatio.value];
  if (!context) return;
  context.reset();
  const { x, y } = box;
  const colours: Record<string, string> = {};
  for (const { strand, path } of strokes.value) {
    context.setTransform(ratio, 0, 0, ratio, -x * ratio, (strand.shift - y) * ratio);
    context.strokeStyle = colours[strand.colour] ??= cssColour(strand.colour);
    context.globalAlpha = strand.opacity;
    context.lineWidth = strand.width;
    context.stroke(path);
  }
});

function lineAt(context: CanvasRenderingContext2D, x: number, y: number): number | undefined {
  context.resetTransform();
  return strokes.value.findLast(({ strand, path }) => {
    context.lineWidth = Math.max(strand.width, 2);
    return context.isPointInStroke(path, x, y - strand.shift);
  })?.line;
}

function hover({ buttons, offsetX, offsetY, clientX: x, clientY: y }: PointerEvent): void {
  if (buttons || !pen.value) return;
  const line = lineAt(pen.value, box.x + offsetX, box.y + offsetY);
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
    <foreignObject v-else v-bind="box">
      <canvas
        ref="canvas"
        :width="Math.round(box.width * pixelRatio)"
        :height="Math.round(box.height * pixelRatio)"
        @pointermove="hover"
        @pointerleave="leave"
      />
    </foreignObject>
  </g>
</template>
