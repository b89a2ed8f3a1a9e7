<script setup lang="ts">
import { computed } from "vue";

import ChartButton from "@/charts/ChartButton.vue";
import TallyBar from "@/charts/TallyBar.vue";
import { describeTally } from "@/charts/tips";
import { count, percent } from "@/format";
import { tallyBy } from "@/selection/score";
import { useSelection } from "@/selection/selection";
import type { Table } from "@/selection/table";

const { table, width, height } = defineProps<{ table: Table; width: number; height: number }>();

const selection = useSelection();
const clause = selection.clause("hardness");
const rows = selection.rowsExcept("hardness");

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
    total: executed[i].total,
    bars: [
      { label: "execution", tally: executed[i] },
      { label: "exact match", tally: matched[i] },
    ],
    tip: {
      title: value.label,
      lines: [`Execution: ${describeTally(executed[i])}`, `Exact match: ${describeTally(matched[i])}`],
    },
  }));
});
</script>

<template>
  <g>
    <text class="muted" x="4" y="6">Accuracy by hardness</text>
    <ChartButton
      v-for="(level, i) in levels"
      :key="level.name"
      :transform="`translate(0,${TOP + i * step})`"
      :box="{ x: 0, y: 1, width, height: line * 3.4 }"
      :tip="level.tip"
      :pressed="clause.includes(level.name)"
      @press="selection.toggle('hardness', level.name)"
    >
      <text x="4" :y="line * 0.8" font-weight="500">{{ level.label }}</text>
      <text class="muted figures" :x="width - 4" :y="line * 0.8" text-anchor="end"
        >n = {{ count(level.total) }}</text
      >
      <g
        v-for="({ label, tally }, j) in level.bars"
        :key="label"
        :transform="`translate(0,${line * (1.8 + j * 0.95)})`"
      >
        <text class="muted" x="4" font-size="10.5">{{ label }}</text>
        <TallyBar
          :tally="tally"
          :x="BAR_START"
          :y="-line / 4"
          :width="width - BAR_START - 37"
          :height="line / 2"
        />
        <text class="figures" :x="width - 4" text-anchor="end" font-size="10.5">{{
          percent(tally.right, tally.scored)
        }}</text>
      </g>
    </ChartButton>
  </g>
</template>
