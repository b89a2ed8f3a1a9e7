<script setup lang="ts">
import { useElementSize } from "@vueuse/core";
import { max } from "d3-array";
import { computed, useTemplateRef } from "vue";
import { useRouter } from "vue-router";

import { useRequest } from "@/api/requests";
import type { Rules } from "@/api/types";
import { columns } from "@/charts/text";
import type { Match, UpsetSet } from "@/charts/upset";
import UpsetPlot from "@/charts/UpsetPlot.vue";
import { waitingOn } from "@/components/states";
import { plural } from "@/format";
import { loadVerdicts } from "@/selection/verdicts";

import CompareCard from "./CompareCard.vue";
import { countOverlap, overlapQuery } from "./overlap";
import { inExplore } from "./pair";
import type { RankedRun } from "./ranking";

const { runs, rules } = defineProps<{ runs: RankedRun[]; rules: Rules }>();

const LEVELS = [{ label: "Wrong", colour: "wrong" }];
const router = useRouter();
const { width, height } = useElementSize(useTemplateRef("body"));

// One small partial run would leave few questions that every run has a verdict for.
const shown = computed(() => {
  const whole = runs.filter(({ rank }) => rank);
  return whole.length > 1 ? whole : runs;
});
const overlap = useRequest([() => shown.value, () => rules], async (own, under) =>
  countOverlap(
    await Promise.all(own.map(async (run) => ({ ...run, verdicts: await loadVerdicts(run.id, under) }))),
  ),
);

const hint = computed(() => {
  const [partial, unscored] = [runs.length - shown.value.length, overlap.reply?.leftOut];
  const absent = [
    partial && plural(partial, "partial run"),
    unscored && `${plural(unscored, "question")} that some run has no verdict for`,
  ];
  const leftOut = absent.filter(Boolean).join(" and ");
  return `Each bar counts questions that only the runs dotted below it fail. Click to open.${leftOut && ` Left out: ${leftOut}.`}`;
});
const state = computed(() => {
  if (!overlap.reply) return waitingOn(overlap);
  return overlap.reply.combinations.length
    ? undefined
    : { text: "No run fails a question that all have scored." };
});
const labelWidth = computed(() => {
  const longest = max(shown.value, ({ name }) => columns(name)) ?? 0;
  return Math.min(Math.max(6.2 * longest + 14, 80), 0.3 * width.value);
});

function open(match: Match, sets: UpsetSet[]): void {
  if (overlap.reply) void router.push(inExplore(sets[0].name, overlapQuery(overlap.reply, match, sets)));
}
</script>

<template>
  <CompareCard title="Failing together" :hint="hint" :state="state" :aria-busy="overlap.loading">
    <div ref="body" class="body" :style="{ minHeight: `${150 + 17 * shown.length}px` }">
      <svg v-if="overlap.reply && width && height" class="chart" :width="width" :height="height">
        <UpsetPlot
          heading="Wrong in"
          :upset="overlap.reply"
          :levels="LEVELS"
          :label-width="labelWidth"
          :width="width - 10"
          :height="height - 6"
          @choose="open"
        />
      </svg>
    </div>
  </CompareCard>
</template>

<style scoped>
.body {
  flex: 1;
  contain: strict;
}
</style>
