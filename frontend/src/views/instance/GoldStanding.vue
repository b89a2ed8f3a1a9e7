<script setup lang="ts">
import { ArrowRight } from "@lucide/vue";
import { computed } from "vue";

import type { Instance } from "@/api/types";
import { useAddress } from "@/selection/address";
import { GOLD_ACTIONS } from "@/wording";

import AnswerText from "../answers/AnswerText.vue";
import SuspicionReasons from "./SuspicionReasons.vue";

const { instance } = defineProps<{ instance: Instance }>();

const address = useAddress();
const link = computed(() => {
  const doubtful = instance.verdicts[0].flags.some(
    (flag) => flag === "lucky_pass" || flag === "passed_by_tie",
  );
  const place = { item: instance.index, queue: doubtful ? "passes" : undefined, list: undefined };
  return { name: "Review", query: { ...address.query, ...place } };
});
</script>

<template>
  <section class="standing" aria-label="The gold">
    <div class="row">
      <h3>
        The gold
        <span v-if="instance.suspicion.score" class="muted figures"
          >· suspicion {{ instance.suspicion.score.toFixed(2) }}</span
        >
      </h3>
      <RouterLink class="button quiet push" :to="link">Review <ArrowRight /></RouterLink>
    </div>
    <p v-if="instance.review">{{ GOLD_ACTIONS[instance.review].meaning }}</p>
    <template v-if="instance.review === 'correct'">
      <p class="muted small">Originally</p>
      <AnswerText v-for="gold in instance.original_golds" :key="gold" class="small" :text="gold" />
    </template>
    <SuspicionReasons v-if="instance.suspicion.reasons.length" :suspicion="instance.suspicion" />
    <p v-else-if="!instance.review" class="muted">Nothing casts doubt on it.</p>
  </section>
</template>

<style scoped>
.standing {
  padding-bottom: 14px;
  border-bottom: 1px solid var(--border);
  font-size: 12px;
}
</style>
