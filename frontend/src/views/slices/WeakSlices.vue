<script setup lang="ts">
import { max } from "d3-array";
import { computed } from "vue";

import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import type { SliceInfo } from "@/api/types";
import type { State } from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { vTip } from "@/components/tooltip";
import { count, percent, plural, sentenceCase } from "@/format";
import { tally, wilsonInterval } from "@/selection/score";
import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import IntervalMark from "./IntervalMark.vue";
import { traitQuery } from "./traits";

const selection = useSelection();
const request = useRequest([() => selection.table], async (table) => ({
  table,
  slices: await api.slices(table.run, table.rules),
}));
/** Never another run's, while this one's are on their way. */
const slices = computed(() => (request.reply?.table === selection.table ? request.reply?.slices : undefined));
const overall = computed(() => selection.table && tally(selection.table.correct, selection.table.rows));
const overallPercent = computed(() => percent(overall.value?.right ?? 0, overall.value?.scored ?? 0));
const sizeWidth = computed(() => `${max(slices.value ?? [], (it) => count(it.execution.scored).length)}ch`);

const state = computed<State | undefined>(() => {
  if (!slices.value) return waitingOn(request);
  return slices.value.length ? undefined : { text: "No slice stands out beyond chance." };
});

function isChosen({ traits }: SliceInfo): boolean {
  const held = selection.clauses.flatMap(({ filter, values }) => values.map((value) => [filter.key, value]));
  return (
    held.length === traits.length &&
    traits.every(({ facet, label }) => held.some(([key, value]) => key === facet && value === label))
  );
}

const bounds = ({ execution }: SliceInfo) => wilsonInterval(execution).map((it) => Math.round(100 * it));

function tip(slice: SliceInfo) {
  const { right, scored } = slice.execution;
  return {
    title: sentenceCase(slice.description),
    lines: [
      `${count(right)} right of ${plural(scored, "question")}, against ${overallPercent.value} overall`,
      `95% Wilson interval: ${bounds(slice).join("% to ")}%`,
    ],
  };
}
</script>

<template>
  <ViewCard
    name="slices"
    title="Weak slices"
    hint="Kinds of question where accuracy is far below the run's. Click to select."
    :state="state"
  >
    <template #tools>
      <p v-if="!state" class="muted small whole-run">Whole run {{ overallPercent }}</p>
    </template>
    <template #default="{ width }">
      <div v-if="overall" class="ranking fading">
        <button
          v-for="slice in slices"
          :key="slice.description"
          v-tip="tip(slice)"
          v-memo="[slice, overall, width, isChosen(slice)]"
          class="ranked"
          :aria-pressed="isChosen(slice)"
          @click="selection.replace(isChosen(slice) ? {} : traitQuery(slice.traits))"
        >
          <span class="truncate">{{ sentenceCase(slice.description) }}</span>
          <IntervalMark
            :share="slice.execution"
            :overall="overall"
            :width="Math.min(width * 0.3 - 60, 300)"
          />
          <span class="figures share">{{ percent(slice.execution.right, slice.execution.scored) }}</span>
          <span v-if="width > 420" class="figures muted bounds">({{ bounds(slice).join("–") }})</span>
          <span class="figures muted">
            of <span class="size" :style="{ width: sizeWidth }">{{ count(slice.execution.scored) }}</span>
          </span>
        </button>
      </div>
    </template></ViewCard
  >
</template>

<style scoped>
/* The key to the line that each interval is drawn beside. */
.whole-run {
  padding: 0 6px;
  border-left: 1px solid var(--neutral);
  line-height: 13px;
}

.share {
  width: 3.6ch;
  font-weight: 500;
  text-align: right;
}

.bounds {
  width: 6.2ch;
  margin-left: -4px;
}

.size {
  display: inline-block;
}
</style>
