<script setup lang="ts">
import { max, sum } from "d3-array";
import { computed } from "vue";

import ChartButtons from "@/charts/ChartButtons.vue";
import { paint } from "@/charts/legend";
import { CHARACTER_WIDTH, shorten } from "@/charts/text";
import { percent, plural, shortCount } from "@/format";
import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import { linesOf } from "./breakdown";

const KEY = "code-error";
const STEP = 20;
const FONT_SIZE = 11;

const selection = useSelection();
const clause = selection.clause(KEY);
const rows = selection.rowsExcept(KEY);
const lines = computed(() => (selection.table ? linesOf(selection.table, KEY, rows.value) : []));
const total = computed(() => sum(lines.value, ({ tally }) => tally.total));
const most = computed(() => max(lines.value, ({ tally }) => tally.total) ?? 1);

const legend = computed(() => [
  { label: "Raised: a format error", colour: "format-error" },
  ...(lines.value.some(({ tally, formatErrors }) => tally.total > formatErrors.right)
    ? [{ label: "Stopped", colour: "wrong" }]
    : []),
]);

const labelWidth = (width: number) => Math.min(width * 0.5, 240);
const describe = (errors: number) =>
  `${plural(errors, "question")} · ${percent(errors, total.value)} of the code errors`;
const buttonsIn = (width: number) =>
  lines.value.map(({ name, tally }, i) => ({
    key: name,
    box: { x: 6, y: i * STEP, width: width - 12, height: STEP },
    tip: { title: name, code: true, lines: [describe(tally.total)] },
    pressed: clause.value.includes(name),
  }));
</script>

<template>
  <ViewCard
    v-slot="{ width }"
    name="errors"
    title="Code errors"
    hint="Why code gave no answer. Click to select."
    :legend="legend"
    :empty="rows.length === 0"
    :state="total ? undefined : { text: 'No code here ends in an error.' }"
  >
    <div class="tall-chart">
      <svg class="chart" :width="width" :height="lines.length * STEP">
        <g
          v-for="({ name, tally, formatErrors }, i) in lines"
          :key="name"
          :transform="`translate(0,${(i + 0.5) * STEP})`"
        >
          <text class="mono" :class="{ muted: !tally.total }" x="12" :font-size="FONT_SIZE">
            {{ shorten(name, labelWidth(width) / (FONT_SIZE * CHARACTER_WIDTH)) }}
          </text>
          <rect
            :x="labelWidth(width) + 16"
            y="-4.5"
            :width="((width - labelWidth(width) - 60) * tally.total) / most"
            height="9"
            :fill="paint(formatErrors.right ? 'format-error' : 'wrong')"
          />
          <text class="figures" :x="width - 12" text-anchor="end">{{ shortCount(tally.total) }}</text>
        </g>
        <ChartButtons :buttons="buttonsIn(width)" @press="selection.toggle(KEY, $event.key)" />
      </svg>
    </div>
  </ViewCard>
</template>
