<script setup lang="ts">
import { computed } from "vue";

import { paint } from "@/charts/legend";
import { vTip } from "@/components/tooltip";
import { count, mean, percent, plural, sentenceCase } from "@/format";
import type { Facet, FacetValue } from "@/selection/facets";
import { ANY_VALUE, metricKey } from "@/views/metrics/ranges";
import { METRICS } from "@/wording";

import { CATEGORY_MEANINGS } from "./categories";
import { EXECUTION, groupsIn, heatLines, measuresIn, shadeOf, type Line } from "./heat";
import { isCategory, type Panel } from "./panels";

const { panels, grouping } = defineProps<{ panels: Panel[]; grouping: Facet }>();

const ACCURACY = {
  label: "Execution accuracy",
  meaning: "The share of questions that are answered exactly right",
};
const termOf = (measure: string) =>
  measure === EXECUTION
    ? { ...ACCURACY, ...(panels[0].table.tableQa && { label: "Accuracy" }) }
    : METRICS[measure];

const measures = computed(() => measuresIn(panels.map(({ table }) => table)));

function cellsOf({ title, table, clauses }: Panel, { total, cells }: Line, group?: FacetValue) {
  const { dataset, run, rules } = table;
  const query = { dataset, run, rules, ...clauses, ...(group && { [grouping.key]: group.name }) };
  return cells.map((cell, i) => {
    const [measure, { sum, counted }] = [measures.value[i], cell];
    const isMetric = measure !== EXECUTION;
    const text = isMetric ? mean(sum, counted) : percent(sum, counted);
    const basis = isMetric
      ? `the mean of ${plural(counted, "question")}`
      : `${count(sum)} of ${count(counted)}`;
    const tip = {
      title: `${title}, ${group?.label ?? "all questions"}`,
      lines: [`${termOf(measure).label} ${text}: ${basis}`, "Click to open them in Explore"],
    };
    const metric = isMetric && {
      axes: "metrics",
      ...(counted < total && { [metricKey(measure)]: ANY_VALUE }),
    };
    const shade = shadeOf(cell);
    return {
      text,
      tip,
      shade: shade && paint(shade),
      to: { name: "Explore", query: { ...query, ...metric } },
    };
  });
}

const lines = computed(() => {
  const byPanel = panels.map(({ table, rows }) =>
    heatLines(table, rows, table.facets[grouping.key], measures.value),
  );
  // A partial run knows the hardness of its own questions only.
  const groups = groupsIn(...panels.map(({ table }) => table.facets[grouping.key]));
  return [grouping.values.length, ...groups].map((code) => {
    const group = grouping.values.at(code);
    return {
      label: group?.label ?? "All",
      meaning: (group && isCategory(grouping) && CATEGORY_MEANINGS.get(group.name)) || group?.meaning,
      parts: panels.map((panel, i) => ({
        total: byPanel[i][code].total,
        cells: cellsOf(panel, byPanel[i][code], group),
      })),
    };
  });
});
// Beside a second panel there is no room, and the rows' tooltips say the same.
const explained = computed(() => panels.length === 1 && lines.value.some(({ meaning }) => meaning));
</script>

<template>
  <table
    class="figures"
    :class="{ few: panels.length < 3, narrow: measures.length === 1 }"
    aria-label="Heat map"
  >
    <thead>
      <tr>
        <th class="name" rowspan="2" scope="col">{{ sentenceCase(grouping.title) }}</th>
        <th
          v-for="({ title }, i) in panels"
          :key="i"
          class="panel"
          :colspan="measures.length + 1"
          scope="colgroup"
        >
          <p class="truncate" :title="title">{{ title }}</p>
        </th>
        <th v-if="explained" class="meaning" rowspan="2" scope="col">Asks for</th>
      </tr>
      <tr>
        <template v-for="(_, i) in panels" :key="i">
          <th class="total" scope="col">n</th>
          <th
            v-for="measure in measures"
            :key="measure"
            v-tip="{ title: termOf(measure).label, lines: [termOf(measure).meaning] }"
            scope="col"
          >
            <p v-for="word in termOf(measure).label.split(' ')" :key="word">{{ word }}</p>
          </th>
        </template>
      </tr>
    </thead>
    <tbody>
      <tr v-for="({ label, meaning, parts }, line) in lines" :key="line">
        <th v-tip="{ title: label, lines: [meaning] }" class="name" scope="row">
          <p class="truncate">{{ label }}</p>
        </th>
        <template v-for="({ total, cells }, i) in parts" :key="i">
          <td class="total">{{ count(total) }}</td>
          <td v-for="({ text, tip, shade, to }, j) in cells" :key="j">
            <RouterLink
              v-if="shade"
              v-tip="tip"
              :to="to"
              :aria-label="`${tip.title}: ${tip.lines[0]}`"
              :style="{ background: shade }"
              >{{ text }}</RouterLink
            >
            <span v-else class="muted">–</span>
          </td>
        </template>
        <td v-if="explained" class="meaning">{{ meaning }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  --cell: clamp(50px, 3.9vw, 68px);

  border-spacing: 0;
  font-size: 12px;
  text-align: center;
}

.few {
  --cell: 68px;
}

.narrow {
  --cell: 110px;
}

th,
td {
  padding: 1px;
  background: var(--surface);
}

thead {
  position: sticky;
  top: 0;
  z-index: 2;
}

thead th {
  padding-bottom: 4px;
  color: var(--muted);
  font-size: clamp(10px, 0.76vw, 11px);
  font-weight: 400;
  line-height: 1.25;
  vertical-align: bottom;
}

thead .panel {
  padding-left: 18px;
  color: var(--text);
  font-size: 12.5px;
  font-variant-numeric: normal;
  font-weight: 600;
  text-align: left;
}

/* A long name must not widen its columns. */
.panel p {
  padding: 2px 0 4px;
  border-bottom: 1px solid var(--border-strong);
  contain: inline-size;
}

.name {
  position: sticky;
  left: 0;
  z-index: 1;
  padding-inline: 12px 0;
  font-variant-numeric: normal;
  font-weight: 400;
  text-align: left;
}

.name p {
  max-width: 260px;
}

.total {
  min-width: 44px;
  padding-inline: 18px 5px;
  color: var(--muted);
  text-align: right;
}

.meaning {
  padding-left: 20px;
  color: var(--muted);
  text-align: left;
  white-space: nowrap;
}

a,
span {
  display: block;
  min-width: var(--cell);
  border-radius: 3px;
  line-height: clamp(19px, 2.8vh, 28px);
}

a {
  color: var(--text);
  text-decoration: none;
}

a:hover {
  outline: 2px solid var(--accent);
  outline-offset: -1px;
}

tbody tr:first-child > * {
  padding-bottom: 6px;
  font-weight: 600;
}
</style>
