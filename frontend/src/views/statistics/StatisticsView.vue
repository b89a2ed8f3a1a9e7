<script setup lang="ts">
import { computed } from "vue";

import { verdictLegend } from "@/charts/legend";
import type { Match, UpsetSet } from "@/charts/upset";
import UpsetPlot from "@/charts/UpsetPlot.vue";
import ChoiceMenu from "@/components/ChoiceMenu.vue";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import HardnessBars from "./HardnessBars.vue";
import { countCombinations, partsClause, partsFilter, SCOPE_NAMES, SCOPES } from "./upset";

const CHOICES = SCOPES.map((value) => ({ value, label: SCOPE_NAMES[value] }));

const selection = useSelection();
const scope = useAddress().setting("failures", SCOPES[0], SCOPES);
const rows = selection.rowsExcept(partsFilter.key);
const upset = computed(() => selection.table && countCombinations(selection.table, rows.value, scope.value));

const clause = selection.clause(partsFilter.key);
const isChosen = (match: Match, sets: UpsetSet[]) =>
  partsClause(scope.value, match, sets).join() === clause.value.join();
const choose = (match: Match, sets: UpsetSet[]) =>
  selection.publish(partsFilter.key, isChosen(match, sets) ? [] : partsClause(scope.value, match, sets));

const levels = computed(() => [
  ...(selection.table?.facets.hardness.values ?? []).map(({ name, label }) => ({ label, colour: name })),
  { label: "Unknown hardness", colour: "unselected" },
]);
const legend = computed(() => {
  const unknown = upset.value?.combinations.some(({ byLevel }) => byLevel.at(-1));
  return [
    ...(unknown ? levels.value : levels.value.slice(0, -1)),
    ...verdictLegend("square", selection.hasUnscored),
  ];
});

const barsWidth = (width: number) => Math.round(Math.min(Math.max(width * 0.26, 150), 300));
</script>

<template>
  <ViewCard
    name="statistics"
    title="Where it fails"
    hint="Each bar counts failures that differ in exactly the parts dotted below it. Click to select."
    :legend="legend"
    :empty="rows.length === 0"
  >
    <template #tools>
      <ChoiceMenu v-model="scope" label="Failures of" quiet :choices="CHOICES" />
    </template>
    <template #default="{ table, width, height }">
      <svg class="chart" :width="width" :height="height">
        <UpsetPlot
          v-if="upset?.combinations.length"
          v-bind="{ upset, levels, height, isChosen }"
          heading="Differs in"
          :width="width - barsWidth(width) - 24"
          @choose="choose"
        />
        <text
          v-else
          class="muted"
          :x="(width - barsWidth(width)) / 2"
          :y="height / 2"
          text-anchor="middle"
          font-size="13"
        >
          No question here fails on {{ SCOPE_NAMES[scope].toLowerCase() }}.
        </text>
        <HardnessBars
          :transform="`translate(${width - barsWidth(width) - 8},0)`"
          :table="table"
          :width="barsWidth(width)"
          :height="height"
        />
      </svg>
    </template>
  </ViewCard>
</template>
