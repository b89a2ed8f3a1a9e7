<script setup lang="ts">
import { max, sort } from "d3-array";
import { computed, ref } from "vue";

import { describeTally } from "@/charts/tips";
import { vTip } from "@/components/tooltip";
import { count, percent } from "@/format";
import { tallyBy, type Tally } from "@/selection/score";
import { useSelection } from "@/selection/selection";
import type { Table } from "@/selection/table";

const { table, name, roomy } = defineProps<{ table: Table; name: string; roomy: boolean }>();

const MORE = 50;
const BAR_WIDTH = 40;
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

/** One element, whose left border is the right answers and whose right border is the unscored ones. */
function barOf({ total, scored, right }: Tally): string {
  const length = total && Math.max(Math.round((BAR_WIDTH * total) / most.value), 2);
  const [start, end] = [right, scored].map((part) => Math.round((length * part) / (total || 1)));
  return `width: ${length}px; margin-right: ${BAR_WIDTH - length}px; border-width: 0 ${length - end}px 0 ${start}px`;
}
</script>

<template>
  <div v-if="values.length" class="facet" role="group" :aria-label="facet.title">
    <h3 class="truncate">{{ facet.title }}</h3>
    <!-- Rewriting a line is quicker than moving it. Where a click reorders them, the focus must move along. -->
    <button
      v-for="({ value, tally, chosen }, i) in shown"
      :key="facet.narrows ? value.name : i"
      v-tip="() => ({ title: value.label, lines: [value.meaning, describeTally(tally)] })"
      class="value"
      :class="{ muted: !tally.total }"
      :aria-pressed="chosen"
      @click="selection.toggle(name, value.name)"
    >
      <span class="truncate">{{ value.label }}</span>
      <span class="bar" :style="barOf(tally)" />
      <span class="figures count">{{ count(tally.total) }}</span>
      <span class="figures muted share">{{ percent(tally.right, tally.scored) }}</span>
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
  content-visibility: auto;
  contain-intrinsic-height: auto 140px;
}

h3 {
  padding: 1px 6px;
  font-size: 11.5px;
}

.value {
  display: flex;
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

.value > span {
  flex: none;
  min-width: 0;
}

.value > .truncate {
  flex: 1;
}

.bar {
  height: 7px;
  border: 0 solid var(--neutral);
  border-left-color: var(--right);
  background: var(--wrong);
  forced-color-adjust: none;
}

.count {
  width: var(--count-width);
}

.share {
  width: 37px;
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
