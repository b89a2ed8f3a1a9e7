<script setup lang="ts">
import { computed } from "vue";

import type { Tally } from "@/selection/score";

import { boxPath, paint } from "./legend";
import { verdictParts } from "./strands";

/** Bars split by verdict, as one path for each colour. A negative width grows leftwards. */
const { bars, height } = defineProps<{
  bars: { tally: Tally; x: number; y: number; width: number }[];
  height: number;
}>();

const paths = computed(() => {
  const byColour: Record<string, string> = { right: "", wrong: "", neutral: "" };
  for (const { tally, x, y, width } of bars) {
    let start = x;
    for (const { colour, count } of verdictParts(tally)) {
      const length = (width * count) / tally.total;
      byColour[colour] += boxPath(start, y, length, height);
      start += length;
    }
  }
  return byColour;
});
</script>

<template>
  <g pointer-events="none">
    <path v-for="(d, colour) in paths" :key="colour" :d="d" :fill="paint(colour)" />
  </g>
</template>
