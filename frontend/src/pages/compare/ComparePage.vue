<script setup lang="ts">
import { ArrowLeftRight } from "@lucide/vue";
import { computed } from "vue";
import { useRouter } from "vue-router";

import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import ChoiceMenu from "@/components/ChoiceMenu.vue";
import IconButton from "@/components/IconButton.vue";
import SourceNotes from "@/components/SourceNotes.vue";
import type { State } from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { useAddress } from "@/selection/address";
import { runChoices } from "@/wording";

import RunPage from "../RunPage.vue";
import CompareCard from "./CompareCard.vue";
import FailingTogether from "./FailingTogether.vue";
import HeadToHead from "./HeadToHead.vue";
import MovedViews from "./MovedViews.vue";
import { usePair } from "./pair";
import ReportButton from "./ReportButton.vue";
import RunRanking from "./RunRanking.vue";

const FEW_RUNS = 5;

const router = useRouter();
const address = useAddress();
const { ranked, pair, choose } = usePair();

// The reply carries what it answers, so that no view puts one pair's names on another's counts.
const compared = useRequest(
  [() => pair.value?.baseline.id, () => pair.value?.candidate.id, () => address.rules, () => address.dataset],
  async (baseline, candidate, rules, dataset) => {
    const asked = pair.value;
    return (
      asked && { dataset, rules, pair: asked, comparison: await api.comparison(candidate, baseline, rules) }
    );
  },
);

const choices = computed(() =>
  address.dataset ? runChoices(ranked.value, address.dataset, address.rules) : [],
);

const state = computed<State | undefined>(() => {
  if (pair.value) return compared.reply ? undefined : waitingOn(compared);
  return {
    text: "Add a second run to see which questions it fixes and breaks, and whether the difference is significant.",
    action: { label: "Go to Data", run: () => router.push({ name: "Data" }) },
  };
});
</script>

<template>
  <RunPage v-slot="{ dataset, rules }" title="Compare">
    <SourceNotes :notes="{ Dataset: dataset.note }" />
    <div class="row bar">
      <template v-if="pair">
        <ChoiceMenu
          label="Baseline"
          :choices="choices"
          :model-value="pair.baseline.id"
          @update:model-value="$event && choose('baseline', $event)"
        />
        <IconButton
          :icon="ArrowLeftRight"
          label="Swap the two runs"
          @click="choose('baseline', pair.candidate.id)"
        />
        <ChoiceMenu
          label="Candidate"
          :choices="choices"
          :model-value="pair.candidate.id"
          @update:model-value="$event && choose('candidate', $event)"
        />
      </template>
      <p v-else class="muted">There is one run, so there is nothing to set beside it yet.</p>
      <div class="push">
        <ReportButton :dataset="dataset" :rules="rules" :runs="ranked" :pair="pair" />
      </div>
    </div>
    <div
      class="views"
      :class="{ many: ranked.length > FEW_RUNS, several: ranked.length > 2, alone: !pair }"
      :aria-busy="compared.loading"
    >
      <RunRanking class="runs" :dataset="dataset" :runs="ranked" :pair="pair" @choose="choose" />
      <CompareCard class="head-to-head" title="Head to head" :state="state">
        <HeadToHead v-if="compared.reply" v-bind="compared.reply" />
      </CompareCard>
      <FailingTogether v-if="pair" class="together" :runs="ranked" :rules="rules" />
      <MovedViews
        v-if="compared.reply"
        :dataset="compared.reply.dataset"
        :pair="compared.reply.pair"
        :comparison="compared.reply.comparison"
      />
    </div>
  </RunPage>
</template>

<style scoped>
.bar {
  flex: none;
  gap: 4px;
  height: 50px;
  padding: 0 8px;
}

.views {
  display: grid;
  flex: 1 0 auto;
  grid-template:
    "runs head head" minmax(190px, auto)
    "together slices mistakes" minmax(300px, 1fr)
    / minmax(0, 6fr) minmax(0, 5fr) minmax(0, 5fr);
  gap: 8px;
  min-width: 1180px;
  max-height: 810px;
  padding: 0 8px 8px;
}

.views.many {
  max-height: none;
  grid-template-areas: "runs head head" "runs slices mistakes" "together together together";
}

.views.alone {
  flex: none;
  grid-template-areas: "runs head head";
  grid-template-rows: auto;
}

/* Only a wait long enough to notice shows. */
.views[aria-busy="true"] {
  opacity: 0.6;
  transition: opacity 0.15s 0.25s;
}

.runs {
  grid-area: runs;
}

.head-to-head {
  grid-area: head;
}

.together {
  grid-area: together;
}

/* Beside a taller ranking, the four outcomes make a square. */
.several:not(.many) {
  --tile-width: 40%;
}
</style>
