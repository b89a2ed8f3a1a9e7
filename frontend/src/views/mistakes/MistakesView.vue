<script setup lang="ts">
import { sum } from "d3-array";
import { computed } from "vue";

import { vTip } from "@/components/tooltip";
import { count, plural } from "@/format";
import { tallyBy } from "@/selection/score";
import { useSelection } from "@/selection/selection";

import ViewCard from "../ViewCard.vue";
import FailureRanking from "./FailureRanking.vue";
import { useRanking } from "./ranking";

const EXTRA_COLUMNS = "extra_columns";
const selection = useSelection();
const flags = selection.clause("flag");
const { rows, ranking } = useRanking("mistake");
const total = computed(() => sum(ranking.value.failures));

const nearlyRight = computed(() => {
  if (!selection.table) return 0;
  const { facets, correct } = selection.table;
  const position = facets.flag.values.findIndex(({ name }) => name === EXTRA_COLUMNS);
  return tallyBy(facets.flag, correct, selection.rows)[position].total;
});
</script>

<template>
  <ViewCard
    name="mistakes"
    title="Why it fails"
    :hint="`${selection.table ? plural(total, 'failure') : 'Failures'} by likeliest cause. Click to select.`"
    :empty="rows.length === 0"
    :state="ranking.order.length ? undefined : { text: 'No question here fails.' }"
  >
    <template #tools>
      <button
        v-if="nearlyRight"
        v-tip="`${plural(nearlyRight, 'failure')} would be right without the extra columns`"
        class="button quiet nearly"
        :aria-pressed="flags.includes(EXTRA_COLUMNS)"
        @click="selection.toggle('flag', EXTRA_COLUMNS)"
      >
        <span class="truncate">{{ count(nearlyRight) }} right but for extra columns</span>
      </button>
    </template>
    <template #default="{ width, height }">
      <FailureRanking v-slot="{ value }" name="mistake" :bars-from="280" v-bind="{ ranking, width, height }">
        {{ value.label }}
      </FailureRanking>
    </template>
  </ViewCard>
</template>

<style scoped>
.button.nearly {
  flex: 0 1 auto;
  min-width: 0;
  font-size: 11.5px;
  font-weight: 400;
}
</style>
