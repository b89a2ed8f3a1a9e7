<script setup lang="ts">
import { LoaderCircle, SlidersHorizontal } from "@lucide/vue";
import { computed } from "vue";

import { useRequest } from "@/api/requests";
import type { DatasetInfo } from "@/api/types";
import type { LegendEntry } from "@/charts/legend";
import ChoiceMenu from "@/components/ChoiceMenu.vue";
import PopoverPanel from "@/components/PopoverPanel.vue";
import type { State } from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { useAddress } from "@/selection/address";
import { tallyBy } from "@/selection/score";
import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import { ANSWER_COLOUR_FACETS, COLOUR_FACETS, colourBy } from "./colours";
import { lassoFilter, readLasso, writeLasso } from "./lasso";
import MapPlot from "./MapPlot.vue";
import { DEFAULT_WEIGHTS, loadPoints, type Point } from "./points";
import WeightSliders from "./WeightSliders.vue";

const UNAVAILABLE: Record<DatasetInfo["map"], State | undefined> = {
  ready: undefined,
  pending: { kind: "loading", text: "The map is being laid out. The other views work in the meantime." },
  failed: {
    kind: "error",
    text: "The map could not be laid out. Open the jobs at the top right to see why, and to retry.",
  },
  no_text: {
    text: "This dataset has no question text, so it has no map. Import the file with the questions to get one.",
  },
};

const address = useAddress();
const selection = useSelection();
const weights = address.setting("weights", DEFAULT_WEIGHTS);
// Explore mounts it afresh for the other kind of dataset.
const colourKeys = address.dataset?.table_qa ? ANSWER_COLOUR_FACETS : COLOUR_FACETS;
const colourKey = address.setting("colour", colourKeys[0], colourKeys);

const map = useRequest(
  [() => (address.dataset?.map === "ready" ? address.dataset.id : undefined), () => weights.value],
  loadPoints,
);
const points = computed(() => (map.reply?.dataset === selection.table?.dataset ? map.reply : undefined));
const state = computed(
  () => UNAVAILABLE[address.dataset?.map ?? "ready"] ?? (points.value ? undefined : waitingOn(map)),
);

const clause = selection.clause(lassoFilter.key);
const unlassoed = selection.rowsExcept(lassoFilter.key);
const outline = computed(() => {
  const lasso = readLasso(clause.value);
  return lasso.weights === points.value?.weights ? lasso.outline : undefined;
});
// Under other weights the outline is meaningless, so the lassoed questions alone keep their colour.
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

function lasso(drawn: Point[]): void {
  const shown = points.value?.weights ?? weights.value;
  selection.publish(lassoFilter.key, drawn.length ? writeLasso({ weights: shown, outline: drawn }) : []);
}
</script>

<template>
  <ViewCard
    name="map"
    title="Question map"
    hint="Alike questions lie close; direction means nothing. Drag to lasso."
    :legend="legend"
    legend-beside
    :empty="unlassoed.length === 0"
    :state="state"
  >
    <template #tools>
      <template v-if="selection.table && address.dataset?.map === 'ready'">
        <ChoiceMenu
          v-model="colourKey"
          label="Colour"
          quiet
          :choices="
            colourKeys.map((key) => ({ value: key, label: selection.table?.facets[key].title ?? key }))
          "
        />
        <PopoverPanel side="right" :gap="66">
          <template #trigger>
            <button class="button quiet">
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
        @lasso="lasso"
        @open="address.update({ question: String($event) })"
      />
    </template>
  </ViewCard>
</template>
