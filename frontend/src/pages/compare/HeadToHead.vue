<script setup lang="ts">
import { computed } from "vue";

import type { ComparisonInfo, DatasetInfo, Rules, RunInfo } from "@/api/types";
import ShareFigure from "@/components/ShareFigure.vue";
import { count } from "@/format";

import DifferencePlot from "./DifferencePlot.vue";
import OutcomeTiles from "./OutcomeTiles.vue";
import type { Pair } from "./ranking";

const props = defineProps<{ dataset: DatasetInfo; rules: Rules; pair: Pair; comparison: ComparisonInfo }>();

const compared = computed(() => props.comparison.baseline_accuracy.scored);

/** The options that change verdicts, and so may be all that the difference shows. */
const unlike = computed(() => {
  const options: Record<string, (run: RunInfo) => unknown> = {
    "time limit": (run) => run.timeout,
    dialect: (run) => run.dialect,
    "keeping DISTINCT": (run) => props.rules === "spider" && run.keep_distinct,
    "plugging values": (run) => props.rules === "spider" && run.plug_values,
  };
  const { baseline, candidate } = props.pair;
  return Object.keys(options).filter((name) => options[name](baseline) !== options[name](candidate));
});
</script>

<template>
  <div class="body">
    <div class="row finding">
      <div role="status" aria-label="Conclusion">
        <p class="conclusion">{{ comparison.conclusion }}</p>
        <p class="muted">{{ comparison.evidence.replace(/p ([=<]) /, "p\u00a0$1\u00a0") }}</p>
      </div>
      <DifferencePlot v-if="compared" :comparison="comparison" />
    </div>
    <template v-if="compared">
      <OutcomeTiles v-bind="props" />
      <p v-if="compared < dataset.questions" class="small">
        On the {{ count(compared) }} of {{ count(dataset.questions) }} questions scored in both: baseline
        <ShareFigure :share="comparison.baseline_accuracy" />, candidate
        <ShareFigure :share="comparison.candidate_accuracy" />.
      </p>
      <p v-if="unlike.length" class="small">
        The two were not scored alike. They differ in: {{ unlike.join(", ") }}.
      </p>
    </template>
  </div>
</template>

<style scoped>
.body {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 10px;
  padding: 6px 12px 12px;
  overflow-wrap: anywhere;
}

.finding {
  align-items: start;
  justify-content: space-between;
  gap: 28px;
  text-wrap: pretty;
}

.conclusion {
  font-size: 15px;
  font-weight: 600;
}
</style>
