<script setup lang="ts">
import { cumsum, max, sum } from "d3-array";
import { computed } from "vue";

import type { Tip } from "@/components/tooltip";
import { count, percent, plural, shortCount } from "@/format";

import ChartButtons from "./ChartButtons.vue";
import { boxPath, paint, shapePath, type Box } from "./legend";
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

const buttons = computed(() => {
  const [tall, wide] = [rowHeight.value, columnWidth.value];
  const button = (match: Match, sets: UpsetSet[], tip: Tip, box: Box) => ({
    match,
    sets,
    tip,
    box,
    pressed: isChosen(match, sets),
  });
  return [
    ...rows.value.map((row) =>
      button("with", [row], row.tip, { x: 6, y: row.y - tall / 2, width: left.value - 8, height: tall }),
    ),
    ...columns.value.map(({ x, sets, tip }) =>
      button("only", sets, tip, { x: x - wide / 2, y: 1, width: wide, height: height - 2 }),
    ),
  ];
});
const stripes = computed(() =>
  rows.value.filter((_, i) => i % 2 === 0).map(({ y }) => y - rowHeight.value / 2),
);
const undotted = computed(() => columns.value.find(({ dots }) => !dots.length));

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

    <g>
      <rect
        v-for="y in stripes"
        :key="y"
        class="stripe"
        x="6"
        :y="y"
        :width="width - 6"
        :height="rowHeight"
        rx="3"
      />
      <text
        v-for="{ name, short, total, y } in rows"
        :key="name"
        :class="{ muted: !total }"
        :x="labelWidth"
        :y="y"
        text-anchor="end"
        >{{ short }}</text
      >
    </g>
    <g class="muted figures" text-anchor="end">
      <text v-for="{ name, total, y } in rows" :key="name" :x="countEnd" :y="y">{{ shortCount(total) }}</text>
    </g>
    <g class="muted figures" text-anchor="middle" font-size="10">
      <text v-for="({ x, top, total }, i) in columns" :key="i" :x="x" :y="top - 7">{{
        shortCount(total)
      }}</text>
      <text v-if="undotted" :transform="`translate(${undotted.x},${(matrixTop + height) / 2}) rotate(-90)`"
        >none of these</text
      >
    </g>
    <path v-for="({ colour, d }, i) in marks" :key="i" :fill="paint(colour)" :d="d" />
    <ChartButtons :buttons="buttons" @press="$emit('choose', $event.match, $event.sets)" />
  </g>
</template>

<style scoped>
.stripe {
  fill: var(--sunken);
  fill-opacity: 0.7;
}
</style>
