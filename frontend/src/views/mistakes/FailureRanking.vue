<script setup lang="ts">
import { computed, ref } from "vue";

import { vTip } from "@/components/tooltip";
import { count, plural } from "@/format";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";

import RankedRow from "../RankedRow.vue";
import type { Ranking } from "./ranking";

const { name, ranking, width, height } = defineProps<{
  name: string;
  ranking: Ranking;
  width: number;
  height: number;
}>();

const NARROWEST_WITH_BARS = 280;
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
</script>

<template>
  <div class="ranking fading" @scroll.passive="scrolled = ($event.target as Element).scrollTop">
    <div
      :style="{
        height: `${ranking.order.length * rowHeight}px`,
        paddingTop: `${shown[0].rank * rowHeight}px`,
      }"
    >
      <RankedRow
        v-for="{ rank, value, failures } in shown"
        :key="rank"
        v-tip="{ title: value.label, lines: [value.meaning, plural(failures, 'failure')] }"
        :chosen="clause.includes(value.name)"
        :style="{ height: `${rowHeight}px` }"
        @click="selection.toggle(name, value.name)"
      >
        <span class="truncate"><slot :value="value" /></span>
        <span
          v-if="width >= NARROWEST_WITH_BARS"
          class="bar"
          :style="{
            width: `${barWidth}px`,
            backgroundSize: `${Math.max((barWidth * failures) / most, 1.5)}px`,
          }"
        />
        <span class="figures count" :style="{ width: `${Math.max(count(most).length, 2)}ch` }">
          {{ count(failures) }}
        </span>
      </RankedRow>
    </div>
  </div>
</template>

<style scoped>
.ranking {
  overflow-anchor: none;
}

.bar {
  height: 7px;
  background: linear-gradient(var(--wrong), var(--wrong)) no-repeat;
  forced-color-adjust: none;
}

.count {
  text-align: right;
}
</style>
