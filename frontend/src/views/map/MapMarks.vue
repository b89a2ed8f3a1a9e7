<script setup lang="ts">
import { useDevicePixelRatio, useMemoize } from "@vueuse/core";
import { flatGroup, range } from "d3-array";
import { computed, useTemplateRef, watchPostEffect } from "vue";

import { paint, shapePath } from "@/charts/legend";
import { resolveColour } from "@/components/theme";
import { failuresFirst } from "@/selection/score";
import { keepRows, type Rows, type Table } from "@/selection/table";

import { project, type Points, type Projection } from "./points";
import { CROWDED_RADIUS, makeStamp, stampRows } from "./raster";

/** The points: on a canvas, or as paths while the chart is being saved. */
const props = defineProps<{
  table: Table;
  points: Points;
  projection: Projection;
  radius: number;
  greyRadius: number;
  /** The rows to colour; the run's others are grey. */
  rows: Rows;
  codes: Int32Array;
  tokens: string[];
  width: number;
  height: number;
  saving: boolean;
}>();

const canvas = useTemplateRef("canvas");
const { pixelRatio } = useDevicePixelRatio();
const tokenOf = (row: number) => props.tokens.at(props.codes[row]) as string;
const shapeOf = (row: number) => (props.table.correct[row] === 0 ? "cross" : "dot");

/** Failures come last, so that they lie on top, unless in a crowd they would hide every right answer. */
const layers = computed(() => {
  if (props.radius < CROWDED_RADIUS) return [props.rows];
  const { order, failures } = failuresFirst(props.table.correct, props.rows);
  return [order.subarray(failures), order.subarray(0, failures)];
});

const deviceProjection = computed<Projection>(() => {
  const [{ scale, offset }, ratio] = [props.projection, pixelRatio.value];
  return { scale: scale * ratio, offset: [offset[0] * ratio, offset[1] * ratio] };
});

/** Kept from one frame to the next: fresh pixels each time would soon call in the garbage collector. */
const sheet = computed(() => {
  const [width, height] = [props.width, props.height].map((length) => Math.round(length * pixelRatio.value));
  const image = new ImageData(width, height);
  const [surface] = new Uint32Array(Uint8Array.of(...resolveColour("surface"), 255).buffer);
  const bare = new Uint8ClampedArray(new Uint32Array(width * height).fill(surface).buffer);
  const grey = resolveColour("unselected");
  return { image, width, height, data: image.data, taken: new Uint8Array(width * height), bare, grey };
});

/** Every point in grey. It does not depend on the selection, so it is painted once. */
const greyed = computed(() => {
  const { bare, grey, width } = sheet.value;
  const pixels = { ...sheet.value, data: bare.slice() };
  const stamp = makeStamp("dot", props.greyRadius * pixelRatio.value, grey, width);
  stampRows(pixels, props.points, deviceProjection.value, props.table.rows, () => stamp);
  return pixels.data;
});

watchPostEffect(() => {
  if (!canvas.value) return;
  const { codes, points, radius, rows, table, tokens } = props;
  const { bare, data, image, width } = sheet.value;
  const [dots, crosses] = (["dot", "cross"] as const).map((shape) => {
    const stampOf = useMemoize((token: string) =>
      makeStamp(shape, radius * pixelRatio.value, resolveColour(token), width),
    );
    return tokens.map((token) => stampOf(token));
  });
  const stampOf = (row: number) =>
    (table.correct[row] === 0 ? crosses : dots)[codes[row] < 0 ? tokens.length - 1 : codes[row]];
  data.set(rows.length < table.rows.length ? greyed.value : bare);
  for (const layer of layers.value) stampRows(sheet.value, points, deviceProjection.value, layer, stampOf);
  canvas.value.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
});

/** Like marks share a path, but only with a few others, so that they stack as on the canvas. */
const MARKS_PER_BATCH = 250;

const paths = computed(() => {
  const { points, projection, radius } = props;
  const outline = (shape: "dot" | "cross", rows: Iterable<number>, size: number) =>
    Array.from(rows, (row) => {
      const [x, y] = project([points.x[row], points.y[row]], projection);
      return shapePath(shape, Number(x.toFixed(1)), Number(y.toFixed(1)), Number(size.toFixed(1)));
    }).join("");
  const coloured = new Set(props.rows);
  const others = keepRows(props.table.rows, (row) => !coloured.has(row));
  const batches = layers.value.flatMap((rows) =>
    range(0, rows.length, MARKS_PER_BATCH).map((start) => rows.subarray(start, start + MARKS_PER_BATCH)),
  );
  return [
    { fill: paint("unselected"), d: outline("dot", others, props.greyRadius * 0.75) },
    ...batches
      .flatMap((rows) => flatGroup(rows, shapeOf, tokenOf))
      .map(([shape, token, own]) => ({
        fill: paint(token),
        d: outline(shape, own, radius * (shape === "dot" ? 0.75 : 1.1)),
      })),
  ];
});
</script>

<template>
  <g v-if="saving"><path v-for="(path, i) in paths" :key="i" v-bind="path" /></g>
  <foreignObject v-else :width="width" :height="height"
    ><canvas ref="canvas" :width="sheet.width" :height="sheet.height"
  /></foreignObject>
</template>
