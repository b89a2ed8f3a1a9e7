<script setup lang="ts">
import { Dices } from "@lucide/vue";
import { computed } from "vue";

import type { ReviewAnswer, ReviewItem } from "@/api/types";
import SuspicionReasons from "@/views/instance/SuspicionReasons.vue";

import { standing } from "./decisions";

const { item, answer = undefined } = defineProps<{ item: ReviewItem; answer?: ReviewAnswer }>();

const luck = computed(() => {
  if (item.pending || !answer?.doubtful) return "";
  return answer.verdict.counterexample
    ? `${answer.name} matches the gold on the real database, but not on the counterexample.`
    : `${answer.name} passes only by another choice among rows that tie where the gold's LIMIT cuts.`;
});
const suspected = computed(() => !item.pending && item.suspicion.reasons.length > 0);
</script>

<template>
  <div class="field reasons">
    <p v-if="item.decision">
      <strong>{{ standing(item)?.meaning }}</strong> {{ item.decision.note }}
    </p>
    <p v-if="item.pending" class="muted">
      The verdicts and results below follow once the runs are re-scored.
    </p>
    <p v-if="luck" class="luck"><Dices /> {{ luck }}</p>
    <SuspicionReasons v-if="suspected" :suspicion="item.suspicion" />
    <p v-else-if="!item.decision && !item.pending && !luck" class="muted">
      Nothing casts doubt on this gold.
    </p>
  </div>
</template>

<style scoped>
.reasons {
  padding: 9px 12px;
  border-radius: 8px;
  background: var(--sunken);
}

.luck {
  display: flex;
  gap: 7px;
}

svg {
  margin-top: 0.18em;
  color: var(--prediction);
}
</style>
