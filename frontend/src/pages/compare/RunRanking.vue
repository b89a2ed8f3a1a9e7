<script setup lang="ts">
import { extent } from "d3-array";
import { scaleLinear } from "d3-scale";
import { computed } from "vue";

import type { DatasetInfo } from "@/api/types";
import ReviewedTag from "@/components/ReviewedTag.vue";
import ShareFigure from "@/components/ShareFigure.vue";
import { vTip } from "@/components/tooltip";
import VerifiedFigure from "@/components/VerifiedFigure.vue";
import { plural } from "@/format";
import { wilsonInterval } from "@/selection/score";
import { coverage, NO_PROOF } from "@/wording";

import CompareCard from "./CompareCard.vue";
import CountLink from "./CountLink.vue";
import { inExplore, ROLES, type Role } from "./pair";
import type { Pair, RankedRun } from "./ranking";

const { dataset, runs, pair } = defineProps<{ dataset: DatasetInfo; runs: RankedRun[]; pair?: Pair }>();
defineEmits<{ choose: [role: Role, id: string] }>();

const scale = computed(() => {
  const scored = runs.filter(({ accuracy }) => accuracy.scored);
  const [low = 0, high = 1] = extent(scored.flatMap(({ accuracy }) => wilsonInterval(accuracy)));
  return scaleLinear([low, high], [0, 100]).nice(8);
});
const at = (share: number) => `${scale.value(share)}%`;
const ticks = computed(() => scale.value.ticks(8));
const tickLabel = (tick: number) => `${Number((100 * tick).toFixed(2))}%`;
const roleOf = (run: RankedRun) => ROLES.find((role) => pair?.[role].id === run.id);
const verifiable = computed(() => runs.some(({ verification }) => verification !== "unavailable"));
const otherRules = computed(() => dataset.runs.length - runs.length);
</script>

<template>
  <CompareCard
    title="Ranking"
    :hint="`A band is a 95% interval.${runs.length > 2 ? ' Click a name to make it the candidate.' : ''}`"
  >
    <template #tools><ReviewedTag :dataset="dataset" /></template>
    <table class="table">
      <thead>
        <tr>
          <th colspan="2" scope="col">Run</th>
          <th class="plot" scope="col">
            <span class="unseen">Interval</span>
            <span class="row ends" aria-hidden="true">
              <span v-for="end in scale.domain()" :key="end">{{ tickLabel(end) }}</span>
            </span>
          </th>
          <th class="number" scope="col">Accuracy</th>
          <th v-if="verifiable" class="number" scope="col">Verified</th>
          <th class="number" scope="col">Wrong</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="run in runs" :key="run.id">
          <td class="muted figures rank">{{ run.rank ?? "–" }}</td>
          <th scope="row">
            <button
              v-tip="{ title: run.name, lines: [run.note ?? undefined] }"
              class="truncate"
              @click="$emit('choose', 'candidate', run.id)"
            >
              {{ run.name }}
            </button>
            <p class="muted small">{{ [roleOf(run), coverage(run, dataset)].filter(Boolean).join(" · ") }}</p>
          </th>
          <td class="plot">
            <svg aria-hidden="true">
              <line v-for="tick in ticks" :key="tick" class="grid" :x1="at(tick)" :x2="at(tick)" y2="100%" />
              <g v-if="run.accuracy.scored" :class="{ chosen: !pair || roleOf(run) }">
                <line
                  class="interval"
                  :x1="at(wilsonInterval(run.accuracy)[0])"
                  :x2="at(wilsonInterval(run.accuracy)[1])"
                  y1="50%"
                  y2="50%"
                />
                <rect
                  :x="at(run.accuracy.right / run.accuracy.scored)"
                  y="50%"
                  width="2"
                  height="14"
                  transform="translate(-1,-7)"
                />
              </g>
            </svg>
          </td>
          <td class="number" :class="{ stacked: verifiable }"><ShareFigure :share="run.accuracy" /></td>
          <td v-if="verifiable" class="number">
            <VerifiedFigure
              :run="run"
              :share="run.accuracy"
              :lucky="run.lucky"
              :unverified="run.unverified"
            />
          </td>
          <td class="number">
            <CountLink
              :value="run.accuracy.scored - run.accuracy.right"
              :to="inExplore(run.id, { outcome: 'wrong' })"
              :meaning="`wrong in ${run.name}`"
            />
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="verifiable" class="muted small rest">Verified leaves out lucky passes. {{ NO_PROOF }}</p>
    <p v-if="otherRules" class="muted small rest">
      Not scored under these rules: {{ plural(otherRules, "more run") }}.
    </p>
  </CompareCard>
</template>

<style scoped>
.table :is(th, td) {
  padding: 4px 12px 4px 0;
  vertical-align: middle;
}

.table tr > :first-child {
  padding-left: 12px;
}

.table .rank {
  width: 1px;
  padding-right: 8px;
  text-align: right;
}

tbody th {
  width: 28%;
  max-width: 0;
}

tbody p {
  font-weight: 400;
  line-height: 1.2;
}

button {
  display: block;
  max-width: 100%;
}

.ends {
  justify-content: space-between;
}

button:hover {
  color: var(--accent);
}

.table .number {
  width: 1px;
  text-align: right;
  white-space: nowrap;
}

/* The interval goes under its figure, which leaves the plot its room. */
.stacked :deep(.share .small) {
  display: block;
  line-height: 1.1;
}

.plot {
  position: relative;
}

svg {
  position: absolute;
  inset: 0;
  width: calc(100% - 12px);
  height: 100%;
  overflow: visible;
}

.grid {
  stroke: var(--border);
}

g {
  color: var(--right);
  fill: currentColor;
}

.chosen {
  color: var(--accent);
}

.interval {
  stroke: currentColor;
  stroke-opacity: 0.4;
  stroke-width: 10;
}

.rest {
  padding: 6px 12px;
}
</style>
