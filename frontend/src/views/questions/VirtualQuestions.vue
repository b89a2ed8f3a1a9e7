<script setup lang="ts">
import { useVirtualizer } from "@tanstack/vue-virtual";
import { refDebounced, useThrottle } from "@vueuse/core";
import { computed, ref, useId, useTemplateRef, watch } from "vue";

import { useRequest } from "@/api/requests";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { useAddress } from "@/selection/address";
import { loadInstances } from "@/selection/instances";
import { computedList } from "@/selection/selection";
import type { Rows, Table } from "@/selection/table";

import { PAGE, rowsAround } from "./pages";
import QuestionRow from "./QuestionRow.vue";

const { table, rows, outdated } = defineProps<{ table: Table; rows: Rows; outdated: boolean }>();

const address = useAddress();
const id = useId();
const scroller = useTemplateRef("scroller");
const virtualizer = useVirtualizer(
  computed(() => ({
    count: rows.length,
    getScrollElement: () => scroller.value,
    estimateSize: () => 110,
    overscan: 1,
  })),
);
const items = computed(() => virtualizer.value.getVirtualItems().filter(({ index }) => index < rows.length));

/** Whole pages around what is in sight, and not every page that a dragged scroll bar passes. */
const firstPage = useThrottle(
  computed(() => Math.floor((items.value.at(0)?.index ?? 0) / PAGE)),
  60,
);
const around = computed(() => rowsAround(rows, firstPage.value));
const wanted = computedList(() => around.value.wanted);
const page = useRequest(
  [() => table, () => around.value.first, () => wanted.value],
  async (source, from, indexes) => ({ table: source, from, instances: await loadInstances(source, indexes) }),
);
const visible = computed(() =>
  items.value.map((item) => {
    const instance =
      page.reply?.table === table ? page.reply.instances[item.index - page.reply.from] : undefined;
    return { ...item, instance, waiting: instance?.index !== rows[item.index] };
  }),
);

/** Only a wait long enough to notice shows. A delayed transition would cost every selection a layer. */
const longOutdated = refDebounced(
  computed(() => outdated),
  250,
);

const cursor = ref(0);
/** Whether to keep the cursor in sight as the rows around it get their text and true heights. */
const following = ref(false);
watch(
  () => virtualizer.value.getTotalSize(),
  () => following.value && virtualizer.value.scrollToIndex(cursor.value),
  { flush: "post" },
);

function moveTo(position: number): void {
  following.value = true;
  cursor.value = Math.min(Math.max(position, 0), rows.length - 1);
  virtualizer.value.scrollToIndex(cursor.value);
}

function open(position: number): void {
  cursor.value = position;
  address.update({ question: String(rows[position]) });
}

watch(
  () => rows,
  (now, before) => {
    // Verification brings a new table with the same rows.
    if (now.length === before.length && now.every((row, i) => row === before[i])) return;
    cursor.value = 0;
    following.value = false;
    // Scrolling makes the browser lay out the page there and then, so only when it has to.
    if (virtualizer.value.scrollOffset) virtualizer.value.scrollToOffset(0);
  },
);
watch(
  () => address.one("question"),
  (question) => {
    const position = rows.indexOf(Number(question));
    if (position >= 0 && position !== cursor.value) moveTo(position);
  },
);
</script>

<template>
  <StateMessage v-if="page.error" v-bind="waitingOn(page)" />
  <div
    v-show="!page.error"
    ref="scroller"
    class="scroller"
    :class="{ dimmed: outdated && longOutdated }"
    role="listbox"
    tabindex="0"
    aria-label="Selected questions"
    :aria-busy="outdated || visible.some(({ waiting }) => waiting)"
    :aria-activedescendant="items.some(({ index }) => index === cursor) ? `${id}-${cursor}` : undefined"
    @wheel.passive="following = false"
    @pointerdown="following = false"
    @keydown.page-up.page-down.space="following = false"
    @keydown.down.prevent="moveTo(cursor + 1)"
    @keydown.up.prevent="moveTo(cursor - 1)"
    @keydown.home.prevent="moveTo(0)"
    @keydown.end.prevent="moveTo(Infinity)"
    @keydown.enter.prevent="open(cursor)"
  >
    <div class="sheet" :style="{ height: `${virtualizer.getTotalSize()}px` }">
      <div
        v-for="{ index, start, size, instance, waiting } in visible"
        :id="`${id}-${index}`"
        :key="index"
        :ref="(element) => virtualizer.measureElement(element as Element | null)"
        class="option"
        :class="{ waiting }"
        :aria-label="waiting ? 'Loading' : undefined"
        role="option"
        :aria-selected="index === cursor"
        :aria-setsize="rows.length"
        :aria-posinset="index + 1"
        :data-index="index"
        :style="{ top: `${start}px`, height: waiting ? `${size}px` : undefined }"
        @click="open(index)"
      >
        <QuestionRow v-if="instance" :instance="instance" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  flex: 1;
  border-top: 1px solid var(--border);
  outline: none;
  overflow-y: auto;
  contain: strict;
}

.dimmed {
  opacity: 0.6;
}

.sheet {
  position: relative;
}

.option {
  position: absolute;
  width: 100%;
  border-bottom: 1px solid var(--border);
  cursor: pointer;
}

/* Its former text is hidden and then rewritten, which is quicker than building it anew. */
.waiting {
  content-visibility: hidden;
}

.option:hover {
  background: var(--sunken);
}

.scroller:focus-visible [aria-selected="true"] {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
</style>
