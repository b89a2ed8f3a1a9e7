<script setup lang="ts">
import { computed, ref } from "vue";

import { vTip } from "@/components/tooltip";
import { count, plural } from "@/format";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";

import type { Ranking } from "./ranking";

const { name, ranking, width, height, barsFrom } = defineProps<{
  name: string;
  ranking: Ranking;
  width: number;
  height: number;
  /** In a narrower list the labels need the bars' room. */
  barsFrom: number;
}>();

const address = useAddress();
const selection = useSelection();
const clause = selection.clause(name);
const rowHeight = computed(() => (address.one("view") ? 26 : 20));
const scrolled = ref(0);

/** Only the lines in sight are there, and one more at each end for Tab to reach. */
const shown = computed(() => {
  const { values, failures, order } = ranking;
  const fitting = Math.ceil(height / rowHeight.value);
  const top = Math.min(Math.floor(scrolled.value / rowHeight.value), order.length - fitting);
  const first = Math.max(top - 1, 0);
  return order
    .slice(first, Math.max(top, 0) + fitting + 2)
    .map((code, i) => ({ rank: first + i, value: values[code], failures: failures[code] }));
});
const most = computed(() => ranking.failures[ranking.order[0]] || 1);
const barWidth = computed(() => Math.min(Math.round(width * 0.3) - 50, 300));
const countWidth = computed(() => `width: ${Math.max(count(most.value).length, 2)}ch`);

function barOf(failures: number): string {
  const length = Math.max(Math.round((barWidth.value * failures) / most.value), 2);
  return `width: ${length}px; margin-right: ${barWidth.value - length}px`;
}
</script>

<template>
  <div class="ranking fading" @scroll.passive="scrolled = ($event.target as Element).scrollTop">
    <div
      :style="{
        height: `${ranking.order.length * rowHeight}px`,
        paddingTop: `${shown[0].rank * rowHeight}px`,
      }"
    >
      <button
        v-for="{ rank, value, failures } in shown"
        :key="rank"
        v-tip="() => ({ title: value.label, lines: [value.meaning, plural(failures, 'failure')] })"
        class="ranked"
        :aria-pressed="clause.includes(value.name)"
        @click="selection.toggle(name, value.name)"
      >
        <span class="truncate"><slot :value="value" /></span>
        <span v-if="width >= barsFrom" class="bar" :style="barOf(failures)" />
        <span class="figures count" :style="countWidth">
          {{ count(failures) }}
        </span>
      </button>
    </div>
  </div>
</template>

<style scoped>
.ranking {
  overflow-anchor: none;
}

.bar {
  height: 7px;
  background: var(--wrong);
  forced-color-adjust: none;
}

.count {
  text-align: right;
}
</style>
