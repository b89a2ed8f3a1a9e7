<script setup lang="ts">
import { computed, ref } from "vue";

import { paint } from "@/charts/legend";
import { vTip } from "@/components/tooltip";
import { count, plural } from "@/format";
import { useSelection } from "@/selection/selection";

import RankedRow from "../RankedRow.vue";
import type { Ranked } from "./ranking";

const { name, ranking, width } = defineProps<{ name: string; ranking: Ranked[]; width: number }>();

const PAGE = 50;
const NARROWEST_WITH_BARS = 280;
const selection = useSelection();
const pages = ref(1);
const shown = computed(() => ranking.filter(({ chosen }, i) => chosen || i < pages.value * PAGE));
const most = computed(() => ranking[0].failures || 1);
const barWidth = computed(() => Math.min(Math.round(width * 0.3) - 50, 300));
</script>

<template>
  <div class="ranking">
    <RankedRow
      v-for="{ value, failures, chosen } in shown"
      :key="value.name"
      v-tip="{ title: value.label, lines: [value.meaning, plural(failures, 'failure')] }"
      :chosen="chosen"
      @click="selection.toggle(name, value.name)"
    >
      <span class="truncate"><slot :value="value" /></span>
      <svg v-if="width >= NARROWEST_WITH_BARS" :width="barWidth" height="7" aria-hidden="true">
        <rect :width="Math.max((barWidth * failures) / most, 1.5)" height="7" :fill="paint('wrong')" />
      </svg>
      <span class="figures count" :style="{ width: `${Math.max(count(most).length, 2)}ch` }">
        {{ count(failures) }}
      </span>
    </RankedRow>
    <button v-if="shown.length < ranking.length" class="button quiet" @click="pages++">
      Show {{ Math.min(ranking.length - shown.length, PAGE) }} more
    </button>
  </div>
</template>

<style scoped>
.count {
  text-align: right;
}
</style>
