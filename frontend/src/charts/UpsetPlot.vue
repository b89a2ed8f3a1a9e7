<script setup lang="ts">
import { cumsum, max, sum } from "d3-array";
import { computed } from "vue";

import { count, percent, plural, shortCount } from "@/format";

import ChartButton from "./ChartButton.vue";
import { boxPath, paint, shapePath } from "./legend";
import { shorten } from "./text";
import type { Match, Upset, UpsetSet } from "./upset";

const {
  upset,
  levels,
  width,
  height,
  labelWidth = 104,
  isChosen = () => false,
} = defineProps<{
  upset: Upset;
  /** What a dot says of a failure. */
  heading: string;
  /** In the order of each combination's `byLevel`. */
  levels: { label: string; colour: string }[];
  width: number;
  height: number;
  labelWidth?: number;
  isChosen?: (match: Match, sets: UpsetSet[]) => boolean;
}>();
defineEmits<{ choose: [match: Match, sets: UpsetSet[]] }>();

const LETTER_WIDTH = 6.2;
const countEnd = computed(() => labelWidth + 32);
const BAR_TOP = 15;
const MOST_BAR_HEIGHT = 150;
const setBarWidth = computed(() => Math.min(Math.max(width * 0.07, 22), 90));
const left = computed(() => countEnd.value + setBarWidth.value + 10);
const rowHeight = computed(() =>
  Math.min(Math.max(height * 0.62, height - MOST_BAR_HEIGHT) / upset.sets.length, 28),
);
const matrixTop = computed(() => height - rowHeight.value * upset.sets.length - 2);
const failures = computed(() => sum(upset.combinations, ({ total }) => total));
const ofFailures = (total: number) => `${plural(total, "failure")}, ${percent(total, failures.value)} of all`;

const rows = computed(() => {
  const most = max(upset.sets, ({ total }) => total) || 1;
  return upset.sets.map((set, i) => ({
    ...set,
    y: matrixTop.value + (i + 0.5) * rowHeight.value,
    length: (setBarWidth.value * set.total) / most,
    short: shorten(set.label, Math.floor(labelWidth / LETTER_WIDTH)),
    tip: { title: set.label, lines: [set.meaning, ofFailures(set.total)] },
  }));
});

const columnWidth = computed(() => {
  const room = width - left.value;
  const longest = max(upset.combinations.slice(0, 60), ({ total }) => shortCount(total).length) ?? 1;
  const narrowest = Math.max(6.5 * longest + 3, rowHeight.value + 3);
  return Math.min(room / Math.min(Math.floor(room / narrowest), upset.combinations.length), 60);
});

const columns = computed(() => {
  const floor = matrixTop.value - 4;
  const scale = (floor - BAR_TOP) / upset.combinations[0].total;
  const fitting = Math.floor((width - left.value) / columnWidth.value + 1e-6);
  return upset.combinations.slice(0, fitting).map(({ sets, total, byLevel }, i) => {
    const tops = cumsum(byLevel);
    const parts = levels.map((level, j) => ({ ...level, total: byLevel[j] })).filter((part) => part.total);
    return {
      x: left.value + (i + 0.5) * columnWidth.value,
      total,
      top: floor - total * scale,
      stack: byLevel.map((own, j) => ({ y: floor - tops[j] * scale, height: own * scale })),
      dots: rows.value.filter(({ name }) => sets.some((set) => set.name === name)).map(({ y }) => y),
      sets,
      tip: {
        title: sets.length
          ? `Only ${sets.map(({ label }) => label).join(" + ")}`
          : "None of these parts differs",
        lines: [
          ofFailures(total),
          levels.length > 1
            ? parts.map((part) => `${count(part.total)} ${part.label.toLowerCase()}`).join(" · ")
            : undefined,
        ],
      },
    };
  });
});
const shown = computed(() => sum(columns.value, ({ total }) => total));

/** Marks of one colour make one path: as elements of their own, they would take most of a repaint. */
const marks = computed(() => {
  const across = (draw: (column: (typeof columns.value)[number]) => string) =>
    columns.value.map(draw).join("");
  const dotsAt = (x: number, heights: number[], scale: number) =>
    heights.map((y) => shapePath("dot", x, y, scale * Math.min(rowHeight.value * 0.27, 5.5))).join("");
  const barWidth = columnWidth.value * 0.64;
  const heights = rows.value.map(({ y }) => y);
  return [
    ...levels.map(({ colour }, level) => ({
      colour,
      d: across(({ x, stack }) => boxPath(x - barWidth / 2, stack[level].y, barWidth, stack[level].height)),
    })),
    {
      colour: "wrong",
      d: rows.value.map(({ y, length }) => boxPath(countEnd.value + 4, y - 3, length, 6)).join(""),
    },
    { colour: "unselected", d: across(({ x, dots }) => (dots.length ? dotsAt(x, heights, 0.7) : "")) },
    {
      colour: "text",
      d: across(({ x, dots }) =>
        dots.length ? boxPath(x - 0.7, dots[0], 1.4, dots[dots.length - 1] - dots[0]) : "",
      ),
    },
    { colour: "text", d: across(({ x, dots }) => dotsAt(x, dots, 1)) },
  ];
});
</script>

<template>
  <g>
    <text :x="left - 8" :y="BAR_TOP + 4" text-anchor="end" font-weight="500">{{
      plural(failures, "failure")
    }}</text>
    <text
      v-if="shown < failures"
      class="muted"
      font-size="10.5"
      :x="left - 8"
      :y="BAR_TOP + 18"
      text-anchor="end"
    >
      {{ count(failures - shown) }} in rarer combinations
    </text>
    <text class="muted" :x="labelWidth" :y="matrixTop - 9" text-anchor="end">{{ heading }}</text>
    <text class="muted" :x="labelWidth + 10" :y="matrixTop - 9">Total</text>
    <line class="axis" :x1="left" :x2="width" :y1="matrixTop - 3.5" :y2="matrixTop - 3.5" />

    <template v-for="(row, i) in rows" :key="row.name">
      <rect
        v-if="i % 2 === 0"
        class="stripe"
        x="6"
        :y="row.y - rowHeight / 2"
        :width="width - 6"
        :height="rowHeight"
        rx="3"
      />
      <ChartButton
        :box="{ x: 6, y: row.y - rowHeight / 2, width: left - 8, height: rowHeight }"
        :tip="row.tip"
        :pressed="isChosen('with', [row])"
        @press="$emit('choose', 'with', [row])"
      >
        <text :class="{ muted: !row.total }" :x="labelWidth" :y="row.y" text-anchor="end">{{
          row.short
        }}</text>
        <text class="muted figures" :x="countEnd" :y="row.y" text-anchor="end">{{
          shortCount(row.total)
        }}</text>
      </ChartButton>
    </template>

    <ChartButton
      v-for="(column, i) in columns"
      :key="i"
      :box="{ x: column.x - columnWidth / 2, y: 1, width: columnWidth, height: height - 2 }"
      :tip="column.tip"
      :pressed="isChosen('only', column.sets)"
      @press="$emit('choose', 'only', column.sets)"
    >
      <text class="muted figures" :x="column.x" :y="column.top - 7" text-anchor="middle" font-size="10">
        {{ shortCount(column.total) }}
      </text>
      <text
        v-if="!column.dots.length"
        class="muted"
        :transform="`translate(${column.x},${(matrixTop + height) / 2}) rotate(-90)`"
        text-anchor="middle"
        font-size="10"
        >none of these</text
      >
    </ChartButton>
    <g pointer-events="none">
      <path v-for="({ colour, d }, i) in marks" :key="i" :fill="paint(colour)" :d="d" />
    </g>
  </g>
</template>

<style scoped>
.stripe {
  fill: var(--sunken);
  fill-opacity: 0.7;
}
</style>
