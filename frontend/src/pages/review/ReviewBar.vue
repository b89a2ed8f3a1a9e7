<script setup lang="ts">
import { Download } from "@lucide/vue";
import { computed } from "vue";

import { api } from "@/api/client";
import type { DatasetInfo, QueueName } from "@/api/types";
import { vTip } from "@/components/tooltip";
import { count } from "@/format";
import { useAddress } from "@/selection/address";

import KeyButton from "./KeyButton.vue";
import { onKeys } from "./keys";
import { QUEUES } from "./queue";
import RestoreAll from "./RestoreAll.vue";
import type { Review } from "./review";

const { dataset, review } = defineProps<{ dataset: DatasetInfo; review: Review }>();

const address = useAddress();
/** The export has the golds that the scores rest on, so it waits for them. */
const behind = computed(() => review.saving || dataset.review.pending > 0);
const open = (queue: QueueName) => address.update({ queue, list: null, item: null });
onKeys(["Q"], () => open(review.name === "golds" ? "passes" : "golds"));
</script>

<template>
  <div class="row bar">
    <div class="row queues" role="group" aria-label="Queues">
      <button
        v-for="(title, name) in QUEUES"
        :key="name"
        class="row"
        :aria-pressed="name === review.name"
        @click="open(name)"
      >
        {{ title }}
        <span v-if="review.counts" class="muted figures">{{ count(review.counts[name].open) }}</span>
      </button>
    </div>
    <kbd v-tip="'Switch queue'">Q</kbd>
    <p class="muted push" role="status" aria-label="Last decision">{{ review.last }}</p>
    <KeyButton shortcut="Z" :disabled="!review.last" @press="review.undo">Undo</KeyButton>
    <RestoreAll v-if="review.state === 'decided'" :review="review" />
    <a
      v-tip="
        behind
          ? 'Ready once the runs are re-scored'
          : 'A zip of the questions with their reviewed golds, their databases, and a record of the changes'
      "
      class="button"
      :href="api.downloadAddress(dataset.id)"
      download
      :aria-disabled="behind"
      @click="behind && $event.preventDefault()"
      ><Download /> Export corrected dataset</a
    >
  </div>
</template>

<style scoped>
.bar {
  flex: none;
  min-width: 1180px;
  height: 50px;
  padding: 0 8px;
}

a[aria-disabled="true"] {
  opacity: 0.5;
  cursor: default;
}

.queues {
  gap: 2px;
}

.queues button {
  gap: 6px;
  height: 28px;
  padding: 0 10px;
  border: 1px solid transparent;
  border-radius: var(--radius);
  color: var(--muted);
  font-weight: 500;
}

.queues button:hover {
  color: var(--text);
}

.queues [aria-pressed="true"] {
  border-color: var(--border);
  background: var(--surface);
  color: var(--text);
}
</style>
