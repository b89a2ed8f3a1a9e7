<script setup lang="ts">
import { max, range } from "d3-array";
import { computed } from "vue";

import AxisBrush from "@/charts/AxisBrush.vue";
import TallyLines from "@/charts/TallyLines.vue";
import TallyBar from "@/charts/TallyBar.vue";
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
  const inset = 10 + barRoom.value + LABEL_ROOM;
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

const axes = computed(() => {
  const tallies = SIDES.map((side) => {
    const own = range(MOST + 1).map(emptyTally);
    for (const pairing of pairings.value) addTally(own[pairing[side]], pairing.tally);
    return own;
  });
  const most = max(tallies.flat(), ({ total }) => total) ?? 1;
  return SIDES.map((side, i) => ({
    side,
    outward: side === "prediction" ? -1 : 1,
    steps: tallies[i].map((tally, step) => ({
      tally,
      length: Math.max((barRoom.value * tally.total) / most, 1),
      tip: {
        title: `${step === MOST ? `${MOST} or more tokens` : plural(step, "token")} left in the ${side}`,
        lines: [describeTally(tally)],
      },
    })),
  }));
});
</script>

<template>
  <svg class="chart" :width="width" :height="height">
    <TallyLines :lines="lines" :most="pairings[0].tally.total" :thickest="Math.min(stepHeight * 0.6, 14)" />
    <g v-for="{ side, outward, steps } in axes" :key="side">
      <text :x="x(side)" y="7" text-anchor="middle" font-weight="500" :fill="`var(--${side})`">
        {{ sentenceCase(side) }}
      </text>
      <g v-for="({ tally, length, tip }, step) in steps" :key="step" v-tip="tip">
        <rect
          fill-opacity="0"
          :x="outward < 0 ? 0 : x(side)"
          :y="y(step - 0.5)"
          :width="x('prediction')"
          :height="stepHeight"
        />
        <text
          v-if="stepHeight >= 13 || step % 3 === 0"
          class="muted figures"
          :x="x(side) + outward * 17"
          :y="y(step)"
          text-anchor="middle"
          font-size="10"
        >
          {{ stepLabel(step) }}
        </text>
        <TallyBar
          :tally="tally"
          :x="x(side) + outward * LABEL_ROOM"
          :y="y(step - 0.35)"
          :width="outward * length"
          :height="stepHeight * 0.7"
        />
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
