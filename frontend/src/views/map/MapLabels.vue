<script setup lang="ts">
import { useMemoize } from "@vueuse/core";
import { computed } from "vue";

import { font } from "@/charts/text";
import type { Table } from "@/selection/table";

import { LINE_HEIGHT, placeLabels } from "./labels";
import { CELL, survey } from "./occupancy";
import type { Points, Projection } from "./points";

const props = defineProps<{
  table: Table;
  points: Points;
  projection: Projection;
  width: number;
  height: number;
}>();

const FONT = font("sans", 11, 550);
/** The corner that the zoom buttons take, in pixels. */
const BUTTONS = { width: 42, height: 96 };

const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
ruler.font = FONT;
const measure = useMemoize((text: string) => ruler.measureText(text).width);

const labels = computed(() => {
  const { table, points, projection, width, height } = props;
  const grid = survey(points, table.rows, projection, width, height);
  const top = (height - BUTTONS.height) / CELL;
  const buttons = { left: 0, top, right: BUTTONS.width / CELL, bottom: grid.lines };
  return placeLabels(points.labels, grid, [buttons], measure);
});
</script>

<template>
  <g class="labels" :style="{ font: FONT }">
    <template v-for="{ first, last, lines, box } in labels" :key="`${first} ${last}`">
      <text
        v-for="(line, i) in lines"
        :key="i"
        :x="((box.left + box.right) / 2) * CELL"
        :y="((box.top + box.bottom) / 2 + (i - (lines.length - 1) / 2) * LINE_HEIGHT) * CELL"
      >
        {{ line }}
      </text>
    </template>
  </g>
</template>

<style scoped>
.labels {
  text-anchor: middle;
  pointer-events: none;
}
</style>
