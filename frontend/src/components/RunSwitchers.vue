<script setup lang="ts">
import { computed } from "vue";

import { useLibrary } from "@/api/library";
import { plural } from "@/format";
import { useAddress } from "@/selection/address";
import { RULES, runChoices } from "@/wording";

import ChoiceMenu from "./ChoiceMenu.vue";

const SAME_VALUE = "The same value, however it is written";

const library = useLibrary();
const address = useAddress();

const datasets = computed(() =>
  (library.datasets ?? []).map(({ id, name, questions, runs, lite }) => ({
    value: id,
    label: name,
    detail: `${plural(questions, "question")} · ${plural(runs.length, "run")}${lite ? " · lite" : ""}`,
  })),
);

const runs = computed(() =>
  address.dataset ? runChoices(address.dataset.runs, address.dataset, address.rules) : [],
);

const ruleSets = computed(() =>
  (address.run?.scores ?? []).map(({ rules }) => ({
    value: rules,
    label: RULES[rules].label,
    detail: rules === "standard" && address.dataset?.table_qa ? SAME_VALUE : RULES[rules].meaning,
  })),
);
</script>

<template>
  <!-- Filters carry over to another run of the same questions, but not to another dataset. -->
  <ChoiceMenu
    v-if="datasets.length"
    label="Dataset"
    :choices="datasets"
    :model-value="address.dataset?.id"
    @update:model-value="$router.push({ query: { dataset: $event } })"
  />
  <ChoiceMenu
    v-if="runs.length && !$route.meta.choosesRuns"
    label="Run"
    :choices="runs"
    :model-value="address.run?.id"
    @update:model-value="$event && address.showRun($event)"
  />
  <ChoiceMenu
    v-if="ruleSets.length"
    label="Rules"
    :choices="ruleSets"
    :model-value="address.rules"
    @update:model-value="address.update({ rules: $event ?? null })"
  />
</template>
