<script setup lang="ts">
import { computed } from "vue";

import type { DatasetInfo, Rules } from "@/api/types";
import StateMessage, { type State } from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";

import { emptyState } from "./empty";
import QueuePanel from "./QueuePanel.vue";
import { useReview } from "./review";
import ReviewBar from "./ReviewBar.vue";
import ReviewCase from "./ReviewCase.vue";
import ScoreMoves from "./ScoreMoves.vue";

const { dataset, rules } = defineProps<{ dataset: DatasetInfo; rules: Rules }>();

const review = useReview(dataset.id, rules);

const state = computed<State>(() => {
  const { items, counts, name, state: list, loaded, linked, index, show } = review;
  if (!items || !counts) return waitingOn(loaded);
  if (linked.error && items.length)
    return {
      kind: "error",
      text: linked.error,
      action: { label: "Go to the first item", run: () => show() },
    };
  if (index !== undefined || counts[name][list]) return waitingOn(linked);
  return emptyState(dataset, { queue: name, list }, counts[name], (other) => show(undefined, other));
});
</script>

<template>
  <ReviewBar :dataset="dataset" :review="review" />
  <p v-for="{ item, message } in review.failures" :key="item.index" class="row problem" role="alert">
    The decision on #{{ item.index }} was not saved. {{ message }}
    <button class="button quiet push" @click="review.show(item)">Open it</button>
  </p>
  <div class="desk">
    <div class="side">
      <QueuePanel :review="review" />
      <ScoreMoves :dataset="dataset" :rules="rules" :saving="review.saving" />
    </div>
    <ReviewCase
      v-if="review.current"
      :key="`${review.name} ${review.current.index}`"
      :dataset="dataset"
      :item="review.current"
      :review="review"
    />
    <div v-else class="card vacant"><StateMessage v-bind="state" /></div>
  </div>
</template>

<style scoped>
.problem {
  margin: 0 8px 8px;
}

.desk {
  display: grid;
  flex: 1 0 0;
  grid-template: minmax(0, 1fr) / clamp(310px, 25%, 420px) minmax(0, 1fr);
  gap: 8px;
  min-width: 1180px;
  min-height: 480px;
  padding: 0 8px 8px;
}

.side {
  display: grid;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  gap: 8px;
}

.vacant {
  display: flex;
}
</style>
