<script setup lang="ts">
import { verdictLegend } from "@/charts/legend";
import { useSelection } from "@/selection/selection";
import { METRICS } from "@/wording";

import ViewCard from "../ViewCard.vue";
import MetricAxis from "./MetricAxis.vue";
import { metricKey, STEPS } from "./ranges";

const { name = "metrics" } = defineProps<{ name?: string }>();

const NAMES = Object.keys(METRICS);
const GUTTER = 26;
const TICKS = { "1": 0.5, "0.5": 6, "0": STEPS.length - 0.5 };

const selection = useSelection();
const rows = selection.rowsExcept(...NAMES.map(metricKey));

function frame(width: number, height: number) {
  const column = (width - GUTTER - 4) / NAMES.length;
  const roomy = column > 105;
  const top = roomy ? 40 : 38;
  return { column, roomy, top, step: (height - top - 4) / STEPS.length };
}
</script>

<template>
  <ViewCard
    :name="name"
    title="Result metrics"
    hint="How near each result is to the gold's; 1 is the same. Drag along an axis."
    :legend="verdictLegend('square', selection.hasUnscored)"
    :empty="rows.length === 0"
  >
    <template #tools><slot /></template>
    <template #default="{ table, width, height }">
      <svg class="chart" :width="width" :height="height">
        <text
          v-for="(position, label) in TICKS"
          :key="label"
          class="muted figures"
          :x="GUTTER - 1"
          :y="frame(width, height).top + position * frame(width, height).step"
          text-anchor="end"
          font-size="10"
        >
          {{ label }}
        </text>
        <MetricAxis
          v-for="(metric, i) in NAMES"
          :key="metric"
          :transform="`translate(${GUTTER + i * frame(width, height).column},0)`"
          v-bind="{ table, metric, ...frame(width, height) }"
        />
      </svg>
    </template>
  </ViewCard>
</template>
