<script setup lang="ts">
import ViewCard from "../ViewCard.vue";
import FailureRanking from "./FailureRanking.vue";
import { useRanking } from "./ranking";

const { rows, ranking } = useRanking("pair");
</script>

<template>
  <ViewCard
    v-slot="{ width, height }"
    name="pairs"
    title="Confused pairs"
    hint="What the run wrote in place of the gold's."
    :empty="rows.length === 0"
    :state="ranking.order.length ? undefined : { text: 'No failure here takes one thing for another.' }"
  >
    <FailureRanking v-slot="{ value }" name="pair" :bars-from="480" v-bind="{ ranking, width, height }">
      <span class="pair">
        <code class="truncate prediction">{{ value.sides?.[0] }}</code>
        <span class="muted"> for </span>
        <code class="truncate gold">{{ value.sides?.[1] }}</code>
      </span>
    </FailureRanking>
  </ViewCard>
</template>

<style scoped>
/* A long side is cut short without hiding the other. */
.pair {
  display: grid;
  grid-template-columns: minmax(0, max-content) auto minmax(0, max-content);
  align-items: baseline;
  justify-content: start;
}

.muted {
  white-space: pre;
}

code {
  font-size: 0.92em;
}

.prediction {
  color: var(--prediction);
}

.gold {
  color: var(--gold);
}
</style>
