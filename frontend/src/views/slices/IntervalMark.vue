<script setup lang="ts">
import { scaleLinear } from "d3-scale";
import { computed } from "vue";

import type { Share } from "@/api/types";
import { wilsonInterval } from "@/selection/score";

/** An accuracy and its interval on a scale from 0 to 100%, beside the run's. */
const { share, overall, width } = defineProps<{ share: Share; overall: Share; width: number }>();

const x = computed(() => scaleLinear([3, width - 3]));
const bounds = computed(() => wilsonInterval(share).map(x.value));
const at = ({ right, scored }: Share) => x.value(right / scored);
</script>

<template>
  <svg :width="width" aria-hidden="true">
    <line class="scale" :x1="x(0)" :x2="x(1)" y1="50%" y2="50%" />
    <line class="overall" :x1="at(overall)" :x2="at(overall)" y2="100%" />
    <line class="interval" :x1="bounds[0]" :x2="bounds[1]" y1="50%" y2="50%" />
    <circle :cx="at(share)" cy="50%" r="3" />
  </svg>
</template>

<style scoped>
svg {
  height: 100%;
}

.scale {
  stroke: var(--border);
}

.overall {
  stroke: var(--neutral);
}

.interval {
  stroke: var(--wrong);
  stroke-width: 2;
}

circle {
  fill: var(--wrong);
}
</style>
