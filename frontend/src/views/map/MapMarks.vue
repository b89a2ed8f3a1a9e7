<script setup lang="ts">
import { useDevicePixelRatio, useMemoize } from "@vueuse/core";
import { group } from "d3-array";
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

/** Failures come last, so that they lie on top. */
const layers = computed(() => {
  const { order, failures } = failuresFirst(props.table.correct, props.rows);
  return [
    { shape: "dot" as const, rows: order.subarray(failures) },
    { shape: "cross" as const, rows: order.subarray(0, failures) },
  ];
});

const device = computed(() => {
  const ratio = pixelRatio.value;
  const { scale, offset } = props.projection;
  return {
    width: Math.round(props.width * ratio),
    height: Math.round(props.height * ratio),
    ratio,
    projection: { scale: scale * ratio, offset: [offset[0] * ratio, offset[1] * ratio] } as Projection,
  };
});

/** Kept from one selection to the next: fresh pixels each time would soon call in the garbage collector. */
const sheet = computed(() => {
  const { width, height } = device.value;
  const image = new ImageData(width, height);
  return { image, width, height, data: image.data, taken: new Uint8Array(width * height) };
});

/** Bare, and with every point in grey. Neither depends on the selection. */
const backdrops = computed(() => {
  const { width, ratio, projection } = device.value;
  const [surface] = new Uint32Array(Uint8Array.of(...resolveColour("surface"), 255).buffer);
  const bare = new Uint8ClampedArray(new Uint32Array(sheet.value.taken.length).fill(surface).buffer);
  const greyed = bare.slice();
  const stamp = makeStamp("dot", props.greyRadius * ratio, resolveColour("unselected"), width);
  stampRows({ ...sheet.value, data: greyed }, props.points, projection, props.table.rows, () => stamp);
  return { bare, greyed };
});

watchPostEffect(() => {
  if (!canvas.value) return;
  const { width, ratio, projection } = device.value;
  const { codes, points, radius, rows, table, tokens } = props;
  const [dots, crosses] = layers.value.map(({ shape }) => {
    const stampOf = useMemoize((token: string) =>
      makeStamp(shape, radius * ratio, resolveColour(token), width),
    );
    return tokens.map((token) => stampOf(token));
  });
  const stampOf = (row: number) =>
    (table.correct[row] === 0 ? crosses : dots)[codes[row] < 0 ? tokens.length - 1 : codes[row]];
  sheet.value.data.set(backdrops.value[rows.length < table.rows.length ? "greyed" : "bare"]);
  // In a crowd, failures on top would hide every right answer.
  for (const own of radius < CROWDED_RADIUS ? [rows] : layers.value.map((layer) => layer.rows))
    stampRows(sheet.value, points, projection, own, stampOf);
  canvas.value.getContext("2d", { willReadFrequently: true })?.putImageData(sheet.value.image, 0, 0);
});

const paths = computed(() => {
  const { points, projection, radius } = props;
  const outline = (shape: "dot" | "cross", rows: Iterable<number>, size: number) =>
    Array.from(rows, (row) => {
      const [x, y] = project([points.x[row], points.y[row]], projection);
      return shapePath(shape, Number(x.toFixed(1)), Number(y.toFixed(1)), Number(size.toFixed(1)));
    }).join("");
  const coloured = new Set(props.rows);
  return [
    {
      fill: paint("unselected"),
      d: outline(
        "dot",
        keepRows(props.table.rows, (row) => !coloured.has(row)),
        props.greyRadius * 0.75,
      ),
    },
    ...layers.value.flatMap(({ shape, rows }) =>
      Array.from(group(rows, tokenOf), ([token, own]) => ({
        fill: paint(token),
        d: outline(shape, own, radius * (shape === "dot" ? 0.75 : 1.1)),
      })),
    ),
  ];
});
</script>

<template>
  <g v-if="saving"><path v-for="(path, i) in paths" :key="i" v-bind="path" /></g>
  <foreignObject v-else :width="width" :height="height"
    ><canvas ref="canvas" :width="device.width" :height="device.height"
  /></foreignObject>
</template>
