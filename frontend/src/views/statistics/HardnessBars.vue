<script setup lang="ts">
import { computed } from "vue";

import ChartButtons from "@/charts/ChartButtons.vue";
import TallyBars from "@/charts/TallyBars.vue";
import { describeTally } from "@/charts/tips";
import { count, percent } from "@/format";
import { tallyBy } from "@/selection/score";
import { useSelection } from "@/selection/selection";
import type { Table } from "@/selection/table";

const { table, width, height } = defineProps<{ table: Table; width: number; height: number }>();

const selection = useSelection();
const clause = selection.clause("hardness");
const rows = selection.rowsExcept("hardness");

const MEASURES = ["execution", "exact match"];
const TOP = 14;
const BAR_START = 70;
const step = computed(() => (height - TOP) / 4);
const line = computed(() => Math.min(step.value / 3.5, 22));

const levels = computed(() => {
  const facet = table.facets.hardness;
  const [executed, matched] = [table.correct, table.exactMatch].map((verdicts) =>
    tallyBy(facet, verdicts, rows.value),
  );
  return facet.values.map((value, i) => ({
    ...value,
    top: TOP + i * step.value,
    total: executed[i].total,
    bars: [executed[i], matched[i]].map((tally, j) => ({
      label: MEASURES[j],
      tally,
      y: TOP + i * step.value + line.value * (1.8 + j * 0.95),
    })),
    box: { x: 0, y: TOP + i * step.value + 1, width, height: line.value * 3.4 },
    pressed: clause.value.includes(value.name),
    tip: {
      title: value.label,
      lines: [`Execution: ${describeTally(executed[i])}`, `Exact match: ${describeTally(matched[i])}`],
    },
  }));
});
const bars = computed(() =>
  levels.value
    .flatMap((level) => level.bars)
    .map(({ tally, y }) => ({ tally, x: BAR_START, y: y - line.value / 4, width: width - BAR_START - 37 })),
);
</script>

<template>
  <g>
    <text class="muted" x="4" y="6">Accuracy by hardness</text>
    <g v-for="level in levels" :key="level.name">
      <text x="4" :y="level.top + line * 0.8" font-weight="500">{{ level.label }}</text>
      <text class="muted figures" :x="width - 4" :y="level.top + line * 0.8" text-anchor="end"
        >n = {{ count(level.total) }}</text
      >
      <g v-for="{ label, tally, y } in level.bars" :key="label" font-size="10.5">
        <text class="muted" x="4" :y="y">{{ label }}</text>
        <text class="figures" :x="width - 4" :y="y" text-anchor="end">{{
          percent(tally.right, tally.scored)
        }}</text>
      </g>
    </g>
    <TallyBars :bars="bars" :height="line / 2" />
    <ChartButtons :buttons="levels" @press="selection.toggle('hardness', $event.name)" />
  </g>
</template>
