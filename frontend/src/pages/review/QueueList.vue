<script setup lang="ts">
import { useVirtualizer } from "@tanstack/vue-virtual";
import { computed, onMounted, useId, useTemplateRef, watch, watchEffect } from "vue";

import type { ReviewItem } from "@/api/types";
import { plural, sentenceCase } from "@/format";

import { standing } from "./decisions";
import type { Review } from "./review";

const { items, review } = defineProps<{ items: ReviewItem[]; review: Review }>();

const ROW_HEIGHT = 70;
const LOOK_AHEAD = 15;
const id = useId();
const scroller = useTemplateRef("scroller");
const virtualizer = useVirtualizer(
  computed(() => ({
    count: items.length,
    getScrollElement: () => scroller.value,
    estimateSize: () => ROW_HEIGHT,
    scrollPaddingEnd: ROW_HEIGHT,
    overscan: 3,
  })),
);
const rows = computed(() => virtualizer.value.getVirtualItems().filter(({ index }) => index < items.length));

watchEffect(() => {
  if ((rows.value.at(-1)?.index ?? 0) + LOOK_AHEAD > items.length) review.loadMore();
});
const follow = () => review.position >= 0 && virtualizer.value.scrollToIndex(review.position);
onMounted(follow);
watch(() => review.index, follow, { flush: "post" });

function gist({ suspicion, answers, decision, golds }: ReviewItem): string {
  if (review.state === "decided")
    return decision?.action === "exclude" ? "No score counts it" : (golds.at(-1) ?? "");
  if (review.name === "golds") return sentenceCase(suspicion.reasons.at(0)?.message ?? "");
  const doubtful = answers.filter((answer) => answer.doubtful);
  const lucky = doubtful.filter(({ verdict }) => verdict.counterexample).length;
  const tied = doubtful.length - lucky;
  return [lucky && `Lucky in ${plural(lucky, "run")}`, tied && `By a tie in ${plural(tied, "run")}`]
    .filter(Boolean)
    .join(" · ");
}
</script>

<template>
  <div
    ref="scroller"
    class="scroller"
    role="listbox"
    tabindex="0"
    aria-label="Queue"
    :aria-activedescendant="
      rows.some(({ index }) => index === review.position) ? `${id}-${review.index}` : undefined
    "
  >
    <div class="sheet" :style="{ height: `${virtualizer.getTotalSize()}px` }">
      <div
        v-for="{ index: position, start, item } in rows.map((row) => ({ ...row, item: items[row.index] }))"
        :id="`${id}-${item.index}`"
        :key="item.index"
        class="option"
        role="option"
        :aria-selected="position === review.position"
        :aria-setsize="review.counts?.[review.name][review.state]"
        :aria-posinset="position + 1"
        :style="{ top: `${start}px`, height: `${ROW_HEIGHT}px` }"
        @click="review.show(item)"
      >
        <p class="truncate question">{{ item.question ?? item.original_golds[0] }}</p>
        <p class="truncate small">{{ gist(item) }}</p>
        <p class="row muted small figures">
          <span class="truncate">{{ item.database }} · #{{ item.index }}</span>
          <span v-if="item.decision" class="tag push">{{ standing(item)?.label }}</span>
          <span v-else-if="review.name === 'golds'" class="row push">
            <span class="meter"><span :style="{ width: `${100 * item.suspicion.score}%` }" /></span>
            {{ item.suspicion.score.toFixed(2) }}
          </span>
        </p>
      </div>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  flex: 1;
  overflow-y: auto;
  contain: strict;
}

.sheet {
  position: relative;
}

.option {
  position: absolute;
  width: 100%;
  padding: 8px 12px;
  border-bottom: 1px solid var(--border);
  cursor: pointer;
}

.option:hover {
  background: var(--sunken);
}

.option[aria-selected="true"] {
  background: var(--accent-soft);
  box-shadow: inset 2px 0 var(--accent);
}

.question {
  font-size: 12.5px;
  font-weight: 550;
}

.meter {
  display: flex;
  width: 36px;
  height: 4px;
  border-radius: 2px;
  overflow: hidden;
  background: var(--unselected);
}

.meter span {
  background: var(--gold);
}
</style>
