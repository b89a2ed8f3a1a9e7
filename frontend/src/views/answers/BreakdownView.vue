<script setup lang="ts">
import { sum } from "d3-array";
import { computed } from "vue";

import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import { BREAKDOWN_FACETS, linesOf } from "./breakdown";
import BreakdownLine from "./BreakdownLine.vue";

const LEGEND = [
  { label: "Right", colour: "right" },
  { label: "Wrong", colour: "wrong" },
  { label: "Format error", colour: "format-error" },
];
const TOP = 14;
/** A heading's height, in lines. */
const HEADING = 1.25;
/** The tables are left to Filters once the other groups take more lines than this. */
const ROOM_FOR_TABLES = 12;

const selection = useSelection();
const sources = BREAKDOWN_FACETS.map((key) => ({
  key,
  rows: selection.rowsExcept(key),
  clause: selection.clause(key),
}));

const groups = computed(() => {
  const { table } = selection;
  let start = 0;
  return sources.flatMap(({ key, rows, clause }) => {
    const lines = table ? linesOf(table, key, rows.value) : [];
    if (!lines.length || (key === "database" && start > ROOM_FOR_TABLES)) return [];
    const group = { key, title: table?.facets[key].title, lines, start, chosen: clause.value };
    start += HEADING + lines.length;
    return [group];
  });
});
const length = computed(() => sum(groups.value, ({ lines }) => HEADING + lines.length));
const step = (height: number) => Math.min(Math.max((height - TOP - 2) / length.value, 15), 28);

/** Where each column starts or, for figures, ends. */
function columnsIn(width: number) {
  const label = Math.min(width * 0.33, 220);
  return { label, count: label + 36, bar: label + 44, right: width - 96, format: width - 12 };
}
</script>

<template>
  <ViewCard
    v-slot="{ width, height }"
    name="statistics"
    title="Where it fails"
    hint="Shares of the scored questions. A format error is not of the type asked for, or is code that raised. Click to select."
    :legend="LEGEND"
    :empty="sources.every(({ rows }) => rows.value.length === 0)"
  >
    <div class="tall-chart">
      <svg class="chart" :width="width" :height="Math.floor(TOP + 2 + length * step(height))">
        <g class="muted" text-anchor="end">
          <text :x="columnsIn(width).count" y="8">n</text>
          <text :x="columnsIn(width).right" y="8">Accuracy</text>
          <text :x="columnsIn(width).format" y="8">Format errors</text>
        </g>
        <g
          v-for="{ key, title, lines, start, chosen } in groups"
          :key="key"
          role="group"
          :aria-label="title"
          :transform="`translate(0,${TOP + (start + HEADING) * step(height)})`"
        >
          <text x="12" :y="-step(height) / 2" font-size="11.5" font-weight="600">{{ title }}</text>
          <BreakdownLine
            v-for="(line, i) in lines"
            :key="line.name"
            :transform="`translate(0,${i * step(height)})`"
            :line="line"
            :columns="columnsIn(width)"
            :height="step(height)"
            :pressed="chosen.includes(line.name)"
            @press="selection.toggle(key, line.name)"
          />
        </g>
      </svg>
    </div>
  </ViewCard>
</template>
