<script setup lang="ts">
import { range } from "d3-array";
import { computed, shallowRef, useTemplateRef, watch } from "vue";

import AxisBrush from "@/charts/AxisBrush.vue";
import ChartButtons from "@/charts/ChartButtons.vue";
import ChartLabels from "@/charts/ChartLabels.vue";
import TallyLines from "@/charts/TallyLines.vue";
import { describeTally } from "@/charts/tips";
import { plural } from "@/format";
import { intersect, maskOfCodes } from "@/selection/filter";
import { useSelection } from "@/selection/selection";
import { SIDES, type Rows, type Side, type Table } from "@/selection/table";

import GroupClouds from "./GroupClouds.vue";
import { cloudLabels, countLabel, lineLabels, nameOf, type Unit } from "./labels";
import { layOut, linkPath, type Band, type Link } from "./layout";
import { patternKey, readClause, writeClause } from "./patterns";

const { table, rows, bundled, width, height } = defineProps<{
  table: Table;
  rows: Rows;
  bundled: boolean;
  width: number;
  height: number;
  saving: boolean;
}>();

const TOP = 19;
const COUNT_ROOM = 38;
const selection = useSelection();
const svg = useTemplateRef("svg");
const layout = computed(() => layOut(table, rows, TOP, height - TOP - 2));
const axes = computed(() => ({
  prediction: Math.round(Math.min(width * 0.33, 360)),
  gold: Math.round(width * 0.6),
}));
const units = computed<Record<Side, Unit[]>>(() => ({
  prediction: layout.value.prediction.flatMap(({ ticks }) => ticks),
  gold: layout.value.gold,
}));

function tipOf(unit: Unit) {
  const variety =
    unit.sequences.length > 1 ? `${plural(unit.sequences.length, "different leftover")}` : undefined;
  return {
    title: nameOf(unit),
    code: true,
    lines: [describeTally(unit.tally), variety, "Click to select, and for its word cloud"],
  };
}

const labels = computed(() => {
  const { prediction, gold, goldGrouping } = layout.value;
  return [
    ...prediction
      .flatMap(({ ticks }) => ticks)
      .flatMap((tick) => [
        countLabel(tick, COUNT_ROOM),
        ...lineLabels(tick, table.leftovers.prediction, COUNT_ROOM + 8, axes.value.prediction - 10),
      ]),
    ...gold.flatMap((band) => [
      ...cloudLabels(band, goldGrouping, axes.value.gold + 12, width - COUNT_ROOM - 8),
      countLabel(band, width - 12),
    ]),
  ];
});

const rules = computed(() => {
  const above = (bands: Band[], from: number, to: number) =>
    bands.map(({ top }) => `M${from},${Math.round(top) - 0.5}H${to}`).join("");
  const { prediction, gold } = layout.value;
  return above(prediction, 12, axes.value.prediction) + above(gold, axes.value.gold, width - 12);
});

const clauses = {
  prediction: selection.clause(patternKey("prediction")),
  gold: selection.clause(patternKey("gold")),
};
const matchers = computed(() => ({
  prediction: readClause(clauses.prediction.value),
  gold: readClause(clauses.gold.value),
}));
const chosen = (side: Side) =>
  range(units.value[side].length).filter((i) => matchers.value[side](units.value[side][i]));

function choose(side: Side, own: Unit[], replace = false): void {
  selection.publish(patternKey(side), writeClause(units.value[side], own), { replace });
}

const hovered = shallowRef<Unit | Link>();
const opened = shallowRef<{ label: string; rows: Rows; mark: Element }>();
watch(layout, () => (hovered.value = opened.value = undefined));

/** The links under the pointer, or else the selected ones; undefined while all are alike. */
const traced = computed(() => {
  const { links } = layout.value;
  if (hovered.value)
    return links.filter((link) =>
      [link, link.prediction, link.gold.band].some((own) => own === hovered.value),
    );
  const active = SIDES.filter((side) => clauses[side].value.length);
  return active.length
    ? links.filter((link) => active.every((side) => matchers.value[side](link[side])))
    : undefined;
});
const opacityOf = (unit: Unit) =>
  !hovered.value || traced.value?.some((link) => link.prediction === unit || link.gold.band === unit)
    ? 1
    : 0.45;

function press(side: Side, unit: Unit, { currentTarget }: Event): void {
  const only = chosen(side).length === 1 && matchers.value[side](unit);
  choose(side, only ? [] : [unit]);
  const { ofRow, count } = table.leftovers[side];
  const own = new Array<boolean>(count).fill(false);
  for (const sequence of unit.sequences) own[sequence] = true;
  opened.value = only
    ? undefined
    : {
        label: nameOf(unit),
        mark: currentTarget as Element,
        rows: intersect(rows, [maskOfCodes(ofRow, own)]),
      };
}

function buttonsOf(side: Side) {
  const [x, end] = side === "prediction" ? [8, axes.value.prediction - 7] : [axes.value.gold + 7, width - 8];
  return units.value[side].map((unit) => ({
    unit,
    box: { x, y: unit.top, width: end - x, height: unit.bottom - unit.top },
    tip: tipOf(unit),
    pressed: matchers.value[side](unit),
  }));
}

const lineOf = (link: Link) => ({
  d: linkPath(link, axes.value.prediction, axes.value.gold, bundled),
  tally: link.tally,
  title: `${nameOf(link.prediction)} → ${nameOf(link.gold)}`,
});
const linkLines = computed(() => layout.value.links.map(lineOf));
const pen = computed(() => ({
  most: layout.value.links[0].tally.total,
  thickest: 7,
  box: { x: axes.value.prediction, y: 0, width: axes.value.gold - axes.value.prediction, height },
}));
</script>

<template>
  <svg ref="svg" class="chart" :width="width" :height="height">
    <g font-weight="500">
      <text class="muted" :x="COUNT_ROOM" y="8" text-anchor="end">n</text>
      <text :x="axes.prediction - 10" y="8" text-anchor="end" fill="var(--prediction)">
        Only in prediction
      </text>
      <text :x="axes.gold + 12" y="8" fill="var(--gold)">Only in gold</text>
      <text class="muted" :x="width - 12" y="8" text-anchor="end">n</text>
    </g>
    <path class="rules" :d="rules" />

    <TallyLines
      v-bind="pen"
      :saving="saving"
      :lines="linkLines"
      code
      :class="{ faint: traced }"
      @hover="hovered = $event === undefined ? undefined : layout.links[$event]"
    />
    <TallyLines
      v-if="traced"
      v-bind="pen"
      :saving="saving"
      :lines="traced.map(lineOf)"
      pointer-events="none"
    />

    <ChartLabels
      :labels="labels.map((label) => ({ ...label, opacity: opacityOf(label.unit) }))"
      :box="{ x: 0, y: 0, width, height }"
      :saving="saving"
    />

    <g v-for="side in SIDES" :key="side" :class="`${side}-side`">
      <ChartButtons
        :buttons="buttonsOf(side)"
        @press="({ unit }, event) => press(side, unit, event)"
        @hover="hovered = $event?.unit"
      />
      <AxisBrush
        :label="`Tokens only in the ${side}`"
        :x="axes[side]"
        :stops="units[side].map((unit) => ({ top: unit.top, bottom: unit.bottom, label: nameOf(unit) }))"
        :chosen="chosen(side)"
        @brush="
          (stops, continued) =>
            choose(
              side,
              stops.map((i) => units[side][i]),
              continued,
            )
        "
      />
    </g>
  </svg>
  <GroupClouds
    v-if="opened && svg"
    :key="opened.label"
    v-bind="opened"
    :table="table"
    :chart="svg"
    @close="opened = undefined"
  />
</template>

<style scoped>
.faint {
  opacity: 0.13;
}

.rules {
  stroke: var(--border);
}
</style>
