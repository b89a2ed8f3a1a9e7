<script setup lang="ts">
import { ArrowLeftRight } from "@lucide/vue";

import { vTip } from "@/components/tooltip";
import { useAddress } from "@/selection/address";

import SimilarityView from "../similarity/SimilarityView.vue";
import MetricsView from "./MetricsView.vue";

/** How near the queries are, or their results: two views that share one place. */
const axes = useAddress().setting("axes", "tokens", ["tokens", "metrics"]);
</script>

<template>
  <MetricsView v-if="axes === 'metrics'" name="similarity">
    <button v-tip="'Show how near the queries are'" class="button quiet" @click="axes = 'tokens'">
      <ArrowLeftRight />SQL
    </button>
  </MetricsView>
  <SimilarityView v-else>
    <button v-tip="'Show how near the results are'" class="button quiet" @click="axes = 'metrics'">
      <ArrowLeftRight />Metrics
    </button>
  </SimilarityView>
</template>
