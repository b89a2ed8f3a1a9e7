<script setup lang="ts">
import { scaleLinear } from "d3-scale";
import { computed } from "vue";

import type { ComparisonInfo } from "@/api/types";
import { signed } from "@/format";

const { comparison } = defineProps<{ comparison: ComparisonInfo }>();

const WIDTH = 260;
const points = (share: number) => signed(100 * share, 1);
const x = computed(() => {
  const reach = Math.max(...comparison.interval.map(Math.abs));
  return scaleLinear([-reach, reach], [8, WIDTH - 8]).nice(2);
});
const colour = computed(() => {
  if (!comparison.significant) return "var(--neutral)";
  return comparison.difference > 0 ? "var(--right)" : "var(--wrong)";
});
</script>

<template>
  <div class="difference">
    <p class="figures">
      <strong>{{ points(comparison.difference) }} points</strong>
      {{ " " }}
      <span class="muted small">(95%: {{ comparison.interval.map(points).join(" to ") }})</span>
    </p>
    <svg class="chart" :width="WIDTH" height="38" aria-hidden="true">
      <line class="axis" x1="0" :x2="WIDTH" y1="12" y2="12" />
      <line class="axis" :x1="x(0)" :x2="x(0)" y1="2" y2="22" />
      <line
        :x1="x(comparison.interval[0])"
        :x2="x(comparison.interval[1])"
        y1="12"
        y2="12"
        :stroke="colour"
        stroke-width="3"
      />
      <circle :cx="x(comparison.difference)" cy="12" r="5" :fill="colour" />
      <text class="muted" y="30">baseline better</text>
      <text class="muted" :x="x(0)" y="30" text-anchor="middle">0</text>
      <text class="muted" :x="WIDTH" y="30" text-anchor="end">candidate better</text>
    </svg>
  </div>
</template>

<style scoped>
.difference {
  flex: none;
  text-align: center;
}

strong {
  font-size: 15px;
}
</style>
