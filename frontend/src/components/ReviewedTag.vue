<script setup lang="ts">
import { computed } from "vue";

import type { DatasetInfo } from "@/api/types";
import { count } from "@/format";

import { vTip } from "./tooltip";

/** To stand wherever a score does that rests on changed golds. */
const { dataset } = defineProps<{ dataset: DatasetInfo }>();

const changes = computed(() => {
  const { corrected, accepted, excluded } = dataset.review;
  return Object.entries({ corrected, "with an alternative": accepted, excluded })
    .filter(([, total]) => total)
    .map(([change, total]) => `${count(total)} ${change}`);
});
</script>

<template>
  <RouterLink
    v-if="changes.length || dataset.review.pending"
    v-tip="{
      title: 'These scores rest on reviewed golds',
      lines: [changes.join(', '), 'Review has the scores on the original golds.'],
    }"
    class="tag"
    :to="{ name: 'Review', query: { ...$route.query, dataset: dataset.id } }"
    >{{ dataset.review.pending ? "Awaiting re-scoring" : "Reviewed golds" }}</RouterLink
  >
</template>

<style scoped>
.tag {
  border-color: transparent;
  background: var(--gold-soft);
  color: var(--gold);
  text-decoration: none;
}
</style>
