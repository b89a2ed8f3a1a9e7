<script setup lang="ts">
import { useDevicePixelRatio, useMemoize } from "@vueuse/core";
import { group } from "d3-array";
import { computed, useTemplateRef, watchPostEffect } from "vue";

import { paint, shapePath } from "@/charts/legend";
import { resolveColour } from "@/components/theme";
import { failuresFirst } from "@/selection/score";
import { keepRows, type Rows, type Table } from "@/selection/table";

import { project, type Points, type Projection } from "./points";
import { makeStamp, stampRows } from "./raster";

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

const blank = computed(() => {
  const image = new ImageData(device.value.width, device.value.height);
  const [surface] = new Uint32Array(Uint8Array.of(...resolveColour("surface"), 255).buffer);
  new Uint32Array(image.data.buffer).fill(surface);
  return image;
});

/** Every point in grey. It does not depend on the selection, so it is painted once. */
const greyed = computed(() => {
  const { width, ratio, projection } = device.value;
  const image = new ImageData(blank.value.data.slice(), width);
  const stamp = makeStamp("dot", props.greyRadius * ratio, resolveColour("unselected"), width);
  stampRows(image, props.points, projection, props.table.rows, () => stamp);
  return image;
});

watchPostEffect(() => {
  if (!canvas.value) return;
  const { width, ratio, projection } = device.value;
  const { codes, points, tokens } = props;
  const backdrop = props.rows.length < props.table.rows.length ? greyed.value : blank.value;
  const image = new ImageData(backdrop.data.slice(), width);
  for (const { shape, rows } of layers.value) {
    const stampOf = useMemoize((token: string) =>
      makeStamp(shape, props.radius * ratio, resolveColour(token), width),
    );
    const stamps = tokens.map((token) => stampOf(token));
    stampRows(
      image,
      points,
      projection,
      rows,
      (row) => stamps[codes[row] < 0 ? tokens.length - 1 : codes[row]],
    );
  }
  canvas.value.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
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
