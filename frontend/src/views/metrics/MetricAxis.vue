<script setup lang="ts">
import { max } from "d3-array";
import { computed } from "vue";

import AxisBrush from "@/charts/AxisBrush.vue";
import TallyBars from "@/charts/TallyBars.vue";
import { describeTally } from "@/charts/tips";
import { vTip } from "@/components/tooltip";
import { mean, plural, shortCount } from "@/format";
import { useSelection } from "@/selection/selection";
import type { Table } from "@/selection/table";
import { METRICS } from "@/wording";

import { describeSpan, histogram, metricKey, readSteps, STEPS, writeSteps } from "./ranges";

const { table, metric, column, roomy, top, step } = defineProps<{
  table: Table;
  metric: string;
  /** The width that it has. */
  column: number;
  roomy: boolean;
  top: number;
  step: number;
}>();

const AXIS = 8;
const SHORTER: Partial<Record<string, string>> = {
  precision: "prec.",
  cardinality: "card.",
  constraint: "constr.",
};
const selection = useSelection();
const [key, { label, meaning, shortfall }] = [metricKey(metric), METRICS[metric]];
const [unit, quality] = label.split(" ");
const clause = selection.clause(key);
const rows = selection.rowsExcept(key);

/** With room, the bars stand clear of the brush. */
const start = computed(() => AXIS + (roomy ? 7 : 1));
const counts = computed(() => histogram(table, metric, rows.value));
const average = computed(() => mean(counts.value.sum, counts.value.counted));
const chosen = computed(() => readSteps(clause.value));
const stops = computed(() =>
  STEPS.map((span, i) => ({ top: top + i * step, bottom: top + (i + 1) * step, label: describeSpan(span) })),
);
const bars = computed(() => {
  const most = max(counts.value.steps, ({ total }) => total) ?? 0;
  const room = column - start.value - (roomy ? 42 : 3);
  return counts.value.steps
    .map((tally, i) => ({
      tally,
      y: stops.value[i].top,
      length: Math.max((room * tally.total) / most, 2),
      faint: chosen.value.length > 0 && !chosen.value.includes(i),
      tip: { title: `${label} ${stops.value[i].label}`, lines: [describeTally(tally)] },
    }))
    .filter(({ tally }) => tally.total);
});
</script>

<template>
  <g>
    <g
      v-tip="{ title: label, lines: [meaning, `Mean ${average} over ${plural(counts.counted, 'question')}`] }"
    >
      <template v-if="roomy">
        <text :x="AXIS" y="7" font-weight="500">{{ label }}</text>
        <text :x="AXIS" y="20" class="muted" font-size="10">low: {{ shortfall }}</text>
        <text :x="AXIS" y="32" class="muted figures" font-size="10">mean {{ average }}</text>
      </template>
      <g v-else font-size="10" :transform="`translate(${AXIS - 2},0)`">
        <text y="6" class="muted">{{ unit }}</text>
        <text y="17">{{ SHORTER[quality] ?? quality }}</text>
        <text y="29" class="figures" font-weight="600">{{ average }}</text>
      </g>
    </g>
    <g v-for="{ tally, y, length, faint, tip } in bars" :key="y" v-tip="tip">
      <rect fill-opacity="0" :x="AXIS" :y="y" :width="column - AXIS" :height="step" />
      <TallyBars
        :opacity="faint ? 0.35 : 1"
        :bars="[{ tally, x: start, y: y + step * 0.15, width: length }]"
        :height="step * 0.7"
      />
      <text
        v-if="roomy && step >= 11"
        class="muted figures"
        :x="start + length + 4"
        :y="y + step / 2"
        font-size="10"
      >
        {{ shortCount(tally.total) }}
      </text>
    </g>
    <AxisBrush
      v-bind="{ label, stops, chosen }"
      :x="AXIS"
      @brush="(steps, replace) => selection.publish(key, writeSteps(steps), { replace })"
    />
  </g>
</template>
