<script setup lang="ts">
import { max, sort } from "d3-array";
import { computed, ref } from "vue";

import TallyBar from "@/charts/TallyBar.vue";
import { describeTally } from "@/charts/tips";
import { vTip } from "@/components/tooltip";
import { count, percent } from "@/format";
import { tallyBy } from "@/selection/score";
import { useSelection } from "@/selection/selection";
import type { Table } from "@/selection/table";

const { table, name, roomy } = defineProps<{ table: Table; name: string; roomy: boolean }>();

const BAR_WIDTH = 40;
const MORE = 50;
const selection = useSelection();
const clause = selection.clause(name);
const rows = selection.rowsExcept(name);
const facet = computed(() => table.facets[name]);
const opened = ref(0);

/** Values that the whole run lacks are never listed, so that filtering adds and removes no lines. */
const inRun = computed(() => tallyBy(facet.value, table.correct, table.rows));
const values = computed(() => {
  const tallies = tallyBy(facet.value, table.correct, rows.value);
  const listed = facet.value.values
    .map((value, i) => ({ value, tally: tallies[i], chosen: clause.value.includes(value.name) }))
    .filter((_, i) => inRun.value[i].total > 0);
  return facet.value.ordered ? listed : sort(listed, ({ tally }) => -tally.total);
});
const most = computed(() => max(values.value, ({ tally }) => tally.total) || 1);
const shown = computed(() => {
  const few = roomy ? 24 : 5;
  const limit = values.value.length <= few + 2 ? Infinity : few + opened.value * MORE;
  return values.value.filter(({ chosen }, i) => i < limit || chosen);
});
const hidden = computed(() => values.value.length - shown.value.length);
</script>

<template>
  <div v-if="!facet.charted && values.length" class="facet" role="group" :aria-label="facet.title">
    <h3 class="truncate">{{ facet.title }}</h3>
    <button
      v-for="{ value, tally, chosen } in shown"
      :key="value.name"
      v-tip="{ title: value.label, lines: [value.meaning, describeTally(tally)] }"
      class="value"
      :class="{ muted: !tally.total }"
      :aria-pressed="chosen"
      @click="selection.toggle(name, value.name)"
    >
      <span class="truncate">{{ value.label }}</span>
      <svg :width="BAR_WIDTH" height="7" aria-hidden="true">
        <TallyBar :tally="tally" :width="Math.max((BAR_WIDTH * tally.total) / most, 1.5)" :height="7" />
      </svg>
      <span class="figures">{{ count(tally.total) }}</span>
      <span class="figures muted">{{ percent(tally.right, tally.scored) }}</span>
    </button>
    <button v-if="hidden" class="more muted" @click="opened++">
      Show {{ count(Math.min(hidden, MORE)) }} more
    </button>
    <button v-if="opened" class="more muted" @click="opened = 0">Show fewer</button>
  </div>
</template>

<style scoped>
.facet {
  padding-bottom: 7px;
  font-size: 12px;
  break-inside: avoid;
}

h3 {
  padding: 1px 6px;
  font-size: 11.5px;
}

.value {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto var(--count-width) 37px;
  align-items: center;
  gap: 4px;
  width: 100%;
  height: 20px;
  padding: 0 6px;
  border-radius: 4px;
}

.value:hover {
  background: var(--sunken);
}

.value[aria-pressed="true"] {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 500;
}

.figures {
  font-size: 11.5px;
  text-align: right;
}

.more {
  height: 20px;
  padding: 0 6px;
  font-size: 11.5px;
}

.more:hover {
  color: var(--accent);
}
</style>
