<script setup lang="ts">
import { computed, shallowRef, useTemplateRef } from "vue";

import type { Findings } from "@/api/types";
import { vTip } from "@/components/tooltip";
import { count, plural, sentenceCase } from "@/format";
import { SIDES, type Side } from "@/selection/table";
import { RULES } from "@/wording";

import { blankLines, describeSize, ROW_MARKS, whyNoResult } from "./results";
import ResultTable from "./ResultTable.vue";

const { findings } = defineProps<{ findings: Findings }>();

const panes = useTemplateRef<HTMLElement[]>("panes");
const leader = shallowRef<EventTarget | null>();

function scrollTogether({ target }: Event): void {
  if (target !== leader.value) return;
  for (const pane of panes.value ?? [])
    if (pane !== target) pane.scrollTop = (target as HTMLElement).scrollTop;
}

function unpaired(side: Side): number {
  const { gold, prediction, verdict } = findings;
  if (!gold || !prediction || verdict.status !== "ok") return 0;
  return (side === "gold" ? 1 : -1) * (gold.width - prediction.width);
}

const remarks = computed(() => {
  const { gold, prediction, ordered, rewritten, suite_file: file, verdict } = findings;
  const compared = verdict.status === "ok" && gold?.length && prediction?.length;
  return [
    compared && (ordered ? "Row order counts." : "Row order does not count, so rows that differ come first."),
    rewritten && `The ${RULES[verdict.rules].label} rules alter these queries before running them.`,
    file && `These rows come from file ${file + 1} of the test suite.`,
  ].filter(Boolean);
});
</script>

<template>
  <div class="pair">
    <div
      v-for="side in SIDES"
      :key="side"
      class="card"
      role="group"
      :aria-label="`${sentenceCase(side)} result`"
    >
      <p class="row small figures head">
        <strong :class="side">{{ sentenceCase(side) }}</strong>
        <template v-if="findings[side]">
          <span class="muted">{{ describeSize(findings[side]) }}</span>
          <span class="push" />
          <strong v-if="unpaired(side) > 0">
            {{ plural(unpaired(side), `${side === "gold" ? "missing" : "extra"} column`) }}
          </strong>
          <template v-for="({ label, meaning }, mark) in ROW_MARKS" :key="mark">
            <strong v-if="findings[side].marks[mark]" v-tip="meaning">
              {{ count(findings[side].marks[mark]) }} {{ label }}
            </strong>
          </template>
        </template>
      </p>
      <div
        v-if="findings[side]"
        ref="panes"
        class="pane"
        tabindex="0"
        @keydown.up.down.stop
        @pointermove="leader = $event.currentTarget"
        @focus="leader = $event.currentTarget"
        @scroll="scrollTogether"
      >
        <ResultTable :excerpt="findings[side]" :side="side" :blanks="blankLines(findings, side)" />
      </div>
      <p v-else class="muted small absent">{{ whyNoResult(findings.verdict, side) }}</p>
    </div>
  </div>
  <p v-if="remarks.length" class="muted small">{{ remarks.join(" ") }}</p>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 8px;
}

.card {
  overflow: hidden;
}

.head {
  flex-wrap: wrap;
  gap: 0 8px;
  padding: 5px 8px;
  border-bottom: 1px solid var(--border);
}

strong.prediction {
  color: var(--prediction);
}

strong.gold {
  color: var(--gold);
}

.pane {
  max-height: 252px;
  overflow: auto;
}

.absent {
  padding: 14px 8px;
  text-align: center;
}
</style>
