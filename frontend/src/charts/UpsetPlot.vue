<script setup lang="ts">
import { cumsum, max, sum } from "d3-array";
import { computed } from "vue";

import { count, percent, plural, shortCount } from "@/format";

import ChartButton from "./ChartButton.vue";
import { paint, shapePath } from "./legend";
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
    const parts = levels
      .map((level, j) => ({ ...level, total: byLevel[j], top: tops[j] }))
      .filter((part) => part.total);
    return {
      x: left.value + (i + 0.5) * columnWidth.value,
      total,
      top: floor - total * scale,
      stack: parts.map((part) => ({
        fill: paint(part.colour),
        y: floor - part.top * scale,
        height: part.total * scale,
      })),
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
const dotsAt = (x: number, heights: number[], scale: number) =>
  heights.map((y) => shapePath("dot", x, y, scale * Math.min(rowHeight.value * 0.27, 5.5))).join("");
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
        <rect :fill="paint('wrong')" :x="countEnd + 4" :y="row.y - 3" :width="row.length" height="6" rx="1" />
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
      <rect
        v-for="part in column.stack"
        :key="part.fill"
        v-bind="part"
        :x="column.x - columnWidth * 0.32"
        :width="columnWidth * 0.64"
      />
      <path
        v-if="column.dots.length"
        :fill="paint('unselected')"
        :d="
          dotsAt(
            column.x,
            rows.map(({ y }) => y),
            0.7,
          )
        "
      />
      <text
        v-if="!column.dots.length"
        class="muted"
        :transform="`translate(${column.x},${(matrixTop + height) / 2}) rotate(-90)`"
        text-anchor="middle"
        font-size="10"
        >none of these</text
      >
      <line
        v-if="column.dots.length > 1"
        class="link"
        :x1="column.x"
        :x2="column.x"
        :y1="column.dots[0]"
        :y2="column.dots.at(-1)"
      />
      <path :d="dotsAt(column.x, column.dots, 1)" />
    </ChartButton>
  </g>
</template>

<style scoped>
.stripe {
  fill: var(--sunken);
  fill-opacity: 0.7;
}

.link {
  stroke: var(--text);
  stroke-width: 1.4;
}
</style>
