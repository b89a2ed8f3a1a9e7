<script setup lang="ts">
import { computed } from "vue";

import { hideTooltip, tooltip } from "@/components/tooltip";
import type { Tally } from "@/selection/score";

import { strands } from "./strands";
import { describeTally } from "./tips";

/** Lines that each stand for some questions. There are hundreds, so they share one listener. */
const { lines, most, thickest, code } = defineProps<{
  lines: { d: string; tally: Tally; title: string; faint?: boolean }[];
  /** The number of questions at which a line is `thickest` pixels wide. */
  most: number;
  thickest: number;
  /** Whether the titles are SQL. */
  code?: boolean;
}>();
const emit = defineEmits<{ hover: [line?: number] }>();

const paths = computed(() =>
  lines.flatMap(({ d, tally, faint }, line) =>
    strands(tally, most, thickest).map((strand) => ({
      ...strand,
      d,
      line,
      opacity: strand.opacity * (faint ? 0.15 : 1),
    })),
  ),
);

function hover({ target, buttons, clientX: x, clientY: y }: PointerEvent): void {
  if (buttons) return;
  const line = Number((target as SVGElement).dataset.line);
  tooltip.value = {
    tip: { title: lines[line].title, code, lines: [describeTally(lines[line].tally)] },
    x,
    y,
  };
  emit("hover", line);
}

function leave(): void {
  hideTooltip();
  emit("hover");
}
</script>

<template>
  <g fill="none" @pointermove="hover" @pointerleave="leave">
    <path
      v-for="(path, i) in paths"
      :key="i"
      :d="path.d"
      :data-line="path.line"
      :stroke="path.stroke"
      :stroke-width="path.width"
      :stroke-opacity="path.opacity"
      :transform="path.shift ? `translate(0,${path.shift})` : undefined"
    />
  </g>
</template>
