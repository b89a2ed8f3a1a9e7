<script setup lang="ts">
import { LoaderCircle, SlidersHorizontal } from "@lucide/vue";
import { computed } from "vue";

import { useRequest } from "@/api/requests";
import type { LegendEntry } from "@/charts/legend";
import ChoiceMenu from "@/components/ChoiceMenu.vue";
import PopoverPanel from "@/components/PopoverPanel.vue";
import { waitingOn } from "@/components/states";
import { useAddress } from "@/selection/address";
import { tallyBy } from "@/selection/score";
import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import { useMapChoice } from "./choice";
import { ANSWER_COLOUR_FACETS, COLOUR_FACETS, colourBy } from "./colours";
import { lassoFilter, readLasso, writeLasso } from "./lasso";
import MapPlot from "./MapPlot.vue";
import { DEFAULT_WEIGHTS, layoutOf, loadPoints, PAPER, type Point } from "./points";
import WeightSliders from "./WeightSliders.vue";

const address = useAddress();
const selection = useSelection();
const weights = address.setting("weights", DEFAULT_WEIGHTS);
// Explore mounts it afresh for the other kind of dataset.
const colourKeys = address.dataset?.table_qa ? ANSWER_COLOUR_FACETS : COLOUR_FACETS;

const { choices, chosen, choose, notReady } = useMapChoice();
// The paper's map sorts questions by type, which on the others would be confetti.
const colourSetting = computed(() =>
  address.setting("colour", chosen.value?.name === PAPER ? colourKeys[0] : "outcome", colourKeys),
);
const colourKey = computed({
  get: () => colourSetting.value.value,
  set: (key) => (colourSetting.value.value = key),
});
const colourChoices = computed(() =>
  colourKeys.map((key) => ({ value: key, label: selection.table?.facets[key]?.title ?? key })),
);

const layout = computed(() =>
  chosen.value?.state === "ready" ? layoutOf(chosen.value.name, weights.value) : undefined,
);
const map = useRequest([() => address.dataset?.id, () => layout.value], loadPoints);
const points = computed(() => (map.reply?.dataset === selection.table?.dataset ? map.reply : undefined));
const state = computed(() => notReady.value ?? (points.value ? undefined : waitingOn(map)));

const clause = selection.clause(lassoFilter.key);
const unlassoed = selection.rowsExcept(lassoFilter.key);
const outline = computed(() => {
  const lasso = readLasso(clause.value);
  return lasso.layout === points.value?.layout ? lasso.outline : undefined;
});
// On another map the outline is meaningless, so the lassoed questions alone keep their colour.
const rows = computed(() => (outline.value || !clause.value.length ? unlassoed.value : selection.rows));

const colouring = computed(() => {
  const { table } = selection;
  if (!table) return undefined;
  const facet = table.facets[colourKey.value];
  return {
    codes: facet.codes,
    ...colourBy(facet, tallyBy(facet, table.correct, rows.value), rows.value.length),
  };
});

const legend = computed<LegendEntry[]>(() => {
  const colours = colouring.value?.legend ?? [];
  const shapes: LegendEntry[] = [
    { label: "Wrong", colour: "muted", shape: "cross" },
    { label: selection.hasUnscored ? "Not wrong" : "Right", colour: "muted", shape: "dot" },
  ];
  const entries =
    colourKey.value === "outcome"
      ? colours.map((entry): LegendEntry => ({ ...entry, shape: entry.colour === "wrong" ? "cross" : "dot" }))
      : [...colours, ...shapes];
  const filtered = rows.value.length < (selection.table?.rows.length ?? 0);
  return filtered ? [...entries, { label: "Filtered out", colour: "unselected", shape: "dot" }] : entries;
});

function lasso(shown: string, drawn: Point[]): void {
  selection.publish(lassoFilter.key, drawn.length ? writeLasso({ layout: shown, outline: drawn }) : []);
}
</script>

<template>
  <ViewCard
    name="map"
    title="Question map"
    hint="Similar questions lie close; direction means nothing. Drag to lasso."
    :legend="legend"
    legend-beside
    :empty="unlassoed.length === 0"
    :state="state"
  >
    <template #tools>
      <ChoiceMenu
        :model-value="chosen?.name"
        label="By"
        quiet
        :choices="choices"
        @update:model-value="$event && choose($event)"
      />
      <template v-if="layout">
        <ChoiceMenu v-model="colourKey" label="Colour" quiet :choices="colourChoices" />
        <PopoverPanel v-if="chosen?.name === PAPER" side="right" :gap="16">
          <template #trigger>
            <button class="button weights">
              <LoaderCircle v-if="map.loading" class="spin" />
              <SlidersHorizontal v-else />
              Weights
            </button>
          </template>
          <WeightSliders v-model="weights" />
        </PopoverPanel>
      </template>
    </template>
    <template #default="frame">
      <MapPlot
        v-if="points && colouring"
        v-bind="{ ...frame, points, rows, outline, codes: colouring.codes, tokens: colouring.tokens }"
        @lasso="lasso(points.layout, $event)"
        @open="address.update({ question: String($event) })"
      />
    </template>
  </ViewCard>
</template>

<style scoped>
.view :deep(.choice) {
  flex: 0 1 auto;
  min-width: 0;
  padding-inline: 5px 2px;
}

/* Under the legend, where it hides no points. */
.weights {
  position: absolute;
  right: 8px;
  bottom: 8px;
}
</style>
