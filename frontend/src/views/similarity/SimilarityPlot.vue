<script setup lang="ts">
import { max, range } from "d3-array";
import { computed } from "vue";

import AxisBrush from "@/charts/AxisBrush.vue";
import TallyLines from "@/charts/TallyLines.vue";
import TallyBars from "@/charts/TallyBars.vue";
import { describeTally } from "@/charts/tips";
import { vTip } from "@/components/tooltip";
import { plural, sentenceCase } from "@/format";
import { addTally, emptyTally } from "@/selection/score";
import { useSelection } from "@/selection/selection";
import { SIDES, type Rows, type Side, type Table } from "@/selection/table";

import { countPairings, MOST, readSteps, stepLabel, tokenCountKey, writeSteps, type Pairing } from "./layout";

const { table, rows, width, height } = defineProps<{
  table: Table;
  rows: Rows;
  width: number;
  height: number;
  saving: boolean;
}>();

const selection = useSelection();
const clauses = {
  prediction: selection.clause(tokenCountKey("prediction")),
  gold: selection.clause(tokenCountKey("gold")),
};
const chosen = computed(() => ({
  prediction: readSteps(clauses.prediction.value),
  gold: readSteps(clauses.gold.value),
}));
const pairings = computed(() => countPairings(table, rows));

const TOP = 18;
const LABEL_ROOM = 29;
const stepHeight = computed(() => (height - TOP - 3) / (MOST + 1));
const barRoom = computed(() => width * (width > 600 ? 0.25 : 0.13));
const y = (step: number) => TOP + (step + 0.5) * stepHeight.value;
const x = (side: Side) => {
  const inset = Math.round(10 + barRoom.value + LABEL_ROOM);
  return side === "prediction" ? inset : width - inset;
};
const stops = computed(() =>
  range(MOST + 1).map((step) => ({ top: y(step - 0.5), bottom: y(step + 0.5), label: stepLabel(step) })),
);

const isBrushed = (pairing: Pairing) =>
  SIDES.every((side) => !chosen.value[side].length || chosen.value[side].includes(pairing[side]));

const lines = computed(() =>
  pairings.value.map((pairing) => ({
    d: `M${x("prediction")},${y(pairing.prediction)}L${x("gold")},${y(pairing.gold)}`,
    tally: pairing.tally,
    title: `${stepLabel(pairing.prediction)} left in the prediction, ${stepLabel(pairing.gold)} in the gold`,
    faint: !isBrushed(pairing),
  })),
);

const box = computed(() => ({ x: x("prediction"), y: 0, width: x("gold") - x("prediction"), height }));

const outward = (side: Side) => (side === "prediction" ? -1 : 1);
const tallies = computed(() => {
  const [prediction, gold] = SIDES.map((side) => {
    const own = range(MOST + 1).map(emptyTally);
    for (const pairing of pairings.value) addTally(own[pairing[side]], pairing.tally);
    return own;
  });
  return { prediction, gold };
});
const bars = computed(() => {
  const most = max(Object.values(tallies.value).flat(), ({ total }) => total) ?? 1;
  return SIDES.flatMap((side) =>
    tallies.value[side].map((tally, step) => ({
      tally,
      x: x(side) + outward(side) * LABEL_ROOM,
      y: y(step - 0.35),
      width: outward(side) * Math.max((barRoom.value * tally.total) / most, 1),
    })),
  );
});

const tipOf = (side: Side, step: number) => ({
  title: `${step === MOST ? `${MOST} or more tokens` : plural(step, "token")} left in the ${side}`,
  lines: [describeTally(tallies.value[side][step])],
});
</script>

<template>
  <svg class="chart" :width="width" :height="height">
    <TallyLines
      v-bind="{ lines, box, saving }"
      :most="pairings[0].tally.total"
      :thickest="Math.min(stepHeight * 0.6, 14)"
    />
    <TallyBars :bars="bars" :height="stepHeight * 0.7" />
    <g v-for="side in SIDES" :key="side" v-memo="[width, height, chosen]">
      <text :x="x(side)" y="7" text-anchor="middle" font-weight="500" :fill="`var(--${side})`">
        {{ sentenceCase(side) }}
      </text>
      <g v-for="({ top, label }, step) in stops" :key="step" v-tip="() => tipOf(side, step)">
        <rect
          fill="none"
          pointer-events="all"
          :x="side === 'prediction' ? 0 : x(side)"
          :y="top"
          :width="x('prediction')"
          :height="stepHeight"
        />
        <text
          v-if="stepHeight >= 13 || step % 3 === 0"
          class="muted figures"
          :x="x(side) + outward(side) * 17"
          :y="y(step)"
          text-anchor="middle"
          font-size="10"
        >
          {{ label }}
        </text>
      </g>
      <AxisBrush
        :label="`Tokens left in the ${side}`"
        :x="x(side)"
        :stops="stops"
        :chosen="chosen[side]"
        @brush="(own, replace) => selection.publish(tokenCountKey(side), writeSteps(own), { replace })"
      />
    </g>
  </svg>
</template>
