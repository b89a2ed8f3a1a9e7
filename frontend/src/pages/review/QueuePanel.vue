<script setup lang="ts">
import { computed } from "vue";

import { count, sentenceCase } from "@/format";
import { useAddress } from "@/selection/address";

import { onKeys } from "./keys";
import { QUEUES } from "./queue";
import QueueList from "./QueueList.vue";
import type { Review } from "./review";

const { review } = defineProps<{ review: Review }>();

const address = useAddress();
const counts = computed(() => review.counts?.[review.name] ?? { open: 0, decided: 0 });
const total = computed(() => counts.value.open + counts.value.decided);

function step(by: number): void {
  const item = review.items?.[Math.max(review.position + by, 0)];
  if (item) review.show(item);
}

const open = (list: string) => address.update({ list, item: null });
onKeys(["ArrowDown", "J"], () => step(1), { repeats: true });
onKeys(["ArrowUp", "K"], () => step(-1), { repeats: true });
onKeys(["D"], () => open(review.state === "open" ? "decided" : "open"));
</script>

<template>
  <section class="card" :aria-label="QUEUES[review.name]">
    <div class="field head">
      <div class="row lists">
        <button
          v-for="list in ['open', 'decided'] as const"
          :key="list"
          class="button quiet"
          :aria-pressed="list === review.state"
          @click="open(list)"
        >
          {{ sentenceCase(list) }}
        </button>
        <kbd>D</kbd>
        <p v-if="total" class="muted small figures push">
          {{ count(counts.decided) }} of {{ count(total) }} decided
        </p>
      </div>
      <progress :value="counts.decided / (total || 1)" aria-label="Decided" />
    </div>
    <QueueList
      v-if="review.items?.length"
      :key="`${review.name} ${review.state}`"
      :items="review.items"
      :review="review"
    />
    <p v-else class="muted none">{{ review.items ? `Nothing is ${review.state}.` : "" }}</p>
    <p class="row muted small foot">
      <kbd>↑</kbd><kbd>↓</kbd> or <kbd>K</kbd><kbd>J</kbd> to move
      <span class="push"
        >{{
          review.state === "decided" ? "Latest" : review.name === "golds" ? "Most suspicious" : "Most runs"
        }}
        first</span
      >
    </p>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-direction: column;
}

.head {
  gap: 6px;
  padding: 7px 12px 10px;
  border-bottom: 1px solid var(--border);
}

.lists {
  gap: 2px;
  margin-left: -6px;
}

.lists kbd {
  margin-left: 4px;
}

.lists .button[aria-pressed="true"] {
  background: var(--accent-soft);
}

.none {
  display: grid;
  flex: 1;
  place-content: center;
}

.foot {
  gap: 4px;
  padding: 6px 12px;
  border-top: 1px solid var(--border);
}
</style>
