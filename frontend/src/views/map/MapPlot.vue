<script setup lang="ts">
import { Minus, Plus, Scan } from "@lucide/vue";
import { polygonLength } from "d3-polygon";
import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { computed, onMounted, onUnmounted, shallowRef, useTemplateRef, watch } from "vue";

import { useRequest } from "@/api/requests";
import IconButton from "@/components/IconButton.vue";
import { hideTooltip, tooltip } from "@/components/tooltip";
import { loadInstances } from "@/selection/instances";
import type { Rows, Table } from "@/selection/table";

import MapLabels from "./MapLabels.vue";
import MapMarks from "./MapMarks.vue";
import { fit, nearest, project, unproject, type Point, type Points, type Projection } from "./points";
import { markRadius } from "./raster";

const props = defineProps<{
  table: Table;
  points: Points;
  rows: Rows;
  codes: Int32Array;
  tokens: string[];
  outline?: Point[];
  width: number;
  height: number;
  saving: boolean;
}>();
const emit = defineEmits<{ lasso: [outline: Point[]]; open: [row: number] }>();

const svg = useTemplateRef("svg");
const surface = () => select(svg.value as SVGSVGElement);
const transform = shallowRef(zoomIdentity);
const zoomer = zoom<SVGSVGElement, unknown>()
  .scaleExtent([1, 60])
  // A plain drag is the lasso's.
  .filter(
    (event: MouseEvent) =>
      event.type === "wheel" || (event.type === "mousedown" && (event.shiftKey || event.button === 1)),
  )
  .on("zoom", (event) => (transform.value = event.transform));
const corners = computed<[Point, Point]>(() => [
  [0, 0],
  [props.width, props.height],
]);

function resetZoom(): void {
  surface()
    .call(zoomer.extent(corners.value).translateExtent(corners.value))
    .call(zoomer.transform, zoomIdentity);
}
onMounted(resetZoom);
watch([corners, () => props.points.layout.split(",")[0]], resetZoom);

const projection = computed<Projection>(() => {
  const { scale, offset } = fit(props.points.size, props.width, props.height, 10);
  return { scale: scale * transform.value.k, offset: transform.value.apply(offset) };
});
const area = computed(() => (Math.max(...props.points.size, 1) * projection.value.scale) ** 2);
const radius = computed(() => markRadius(props.rows.length, area.value));
const greyRadius = computed(() => 0.7 * markRadius(props.table.rows.length, area.value));

const trail = shallowRef<Point[]>([]);
const hovered = shallowRef<number>();
const pathOf = (pixels: Point[]) => (pixels.length ? `M${pixels.join("L")}Z` : "");
const outlinePath = computed(() =>
  pathOf(
    trail.value.length > 1
      ? trail.value
      : (props.outline ?? []).map((corner) => project(corner, projection.value)),
  ),
);
const ring = computed(() =>
  hovered.value === undefined
    ? undefined
    : project([props.points.x[hovered.value], props.points.y[hovered.value]], projection.value),
);

const selectInside = (pixels: Point[]) =>
  emit(
    "lasso",
    pixels.map((pixel) => unproject(pixel, projection.value)),
  );
const rowAt = (pixel: Point) =>
  nearest(props.points, props.rows, unproject(pixel, projection.value), 9 / projection.value.scale);

function start(event: PointerEvent): void {
  if (event.shiftKey) return;
  svg.value?.setPointerCapture(event.pointerId);
  trail.value = [pointer(event, svg.value)];
  hovered.value = undefined;
}

function move(event: PointerEvent): void {
  const here = pointer(event, svg.value);
  const last = trail.value.at(-1);
  if (!last) hovered.value = event.buttons ? undefined : rowAt(here);
  else if (Math.hypot(here[0] - last[0], here[1] - last[1]) > 3) trail.value = [...trail.value, here];
}

/** A drag draws a lasso. A click opens the question under it, or else clears the lasso. */
function end(): void {
  const drawn = trail.value;
  trail.value = [];
  if (!drawn.length) return;
  if (drawn.length > 2 && polygonLength(drawn) > 24) return selectInside(drawn);
  const row = rowAt(drawn[0]);
  if (row === undefined) selectInside([]);
  else emit("open", row);
}

const zoomBy = (factor: number) => surface().call(zoomer.scaleBy, factor);
const pan = (x: number, y: number) =>
  surface().call(zoomer.translateBy, x / transform.value.k, y / transform.value.k);
const selectVisible = () =>
  selectInside([
    [8, 8],
    [props.width - 8, 8],
    [props.width - 8, props.height - 8],
    [8, props.height - 8],
  ]);

const text = useRequest([() => props.table, () => hovered.value], (table, row) =>
  loadInstances(table, [row]),
);
watch(
  () => text.reply?.[0],
  (instance) => {
    if (!instance || !ring.value || !svg.value) return hideTooltip();
    const { left, top } = svg.value.getBoundingClientRect();
    const outcome = ["not scored", "wrong", "right"][props.table.correct[instance.index] + 1];
    const facts = [instance.database, `#${instance.index}`, instance.hardness, outcome].filter(Boolean);
    const tip = { title: instance.question ?? instance.gold.sql, lines: [facts.join(" · ")] };
    tooltip.value = { tip, x: left + ring.value[0], y: top + ring.value[1] };
  },
);
onUnmounted(hideTooltip);
</script>

<template>
  <svg
    ref="svg"
    class="chart"
    :width="width"
    :height="height"
    tabindex="0"
    role="application"
    aria-label="Map of the questions. Arrow keys pan, and Enter selects the part in view."
    @pointerdown.left="start"
    @pointermove="move"
    @pointerup="end"
    @pointercancel="trail = []"
    @pointerleave="hovered = undefined"
    @wheel.prevent="hovered = undefined"
    @keydown.left.prevent="pan(40, 0)"
    @keydown.right.prevent="pan(-40, 0)"
    @keydown.up.prevent="pan(0, 40)"
    @keydown.down.prevent="pan(0, -40)"
    @keydown.enter="selectVisible"
  >
    <MapMarks
      v-bind="{ table, points, projection, radius, greyRadius, rows, codes, tokens, width, height, saving }"
    />
    <MapLabels v-bind="{ table, points, projection, width, height }" />
    <template v-if="outlinePath">
      <path class="veil" fill-rule="evenodd" :d="`M0,0H${width}V${height}H0Z${outlinePath}`" />
      <path class="outline" :d="outlinePath" />
    </template>
    <circle v-if="ring" class="ring" :cx="ring[0]" :cy="ring[1]" :r="radius + 3.5" />
  </svg>
  <div class="card zoom">
    <IconButton v-if="transform.k > 1" :icon="Scan" label="Show the whole map" @click="resetZoom" />
    <IconButton :icon="Plus" label="Zoom in (or scroll; Shift-drag pans)" @click="zoomBy(1.6)" />
    <IconButton :icon="Minus" label="Zoom out" @click="zoomBy(1 / 1.6)" />
  </div>
</template>

<style scoped>
.chart {
  cursor: crosshair;
  touch-action: none;
}

.chart:focus:not(:focus-visible) {
  outline: none;
}

.veil {
  fill: var(--surface);
  fill-opacity: 0.62;
}

.outline,
.ring {
  fill: none;
  stroke: var(--accent);
  stroke-width: 1.5;
  stroke-linejoin: round;
}

.zoom {
  position: absolute;
  bottom: 8px;
  left: 8px;
  display: grid;
}
</style>
