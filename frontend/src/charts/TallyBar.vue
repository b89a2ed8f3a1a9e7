<script setup lang="ts">
import { computed } from "vue";

import type { Tally } from "@/selection/score";

import { paint } from "./legend";

const {
  tally,
  x = 0,
  y = 0,
  width,
} = defineProps<{
  tally: Tally;
  x?: number;
  y?: number;
  /** Negative to grow leftwards. */
  width: number;
  height: number;
}>();

const pieces = computed(() => {
  const { right, scored, total } = tally;
  const at = (position: number) => x + (width * position) / total;
  return [
    { colour: "right", from: 0, to: right },
    { colour: "wrong", from: right, to: scored },
    { colour: "neutral", from: scored, to: total },
  ]
    .filter(({ from, to }) => to > from)
    .map(({ colour, from, to }) => ({
      fill: paint(colour),
      x: Math.min(at(from), at(to)),
      width: Math.abs(at(to) - at(from)),
    }));
});
</script>

<template>
  <g><rect v-for="piece in pieces" :key="piece.fill" v-bind="piece" :y="y" :height="height" /></g>
</template>
