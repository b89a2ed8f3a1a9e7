<script setup lang="ts">
import { computed } from "vue";

import type { Share } from "@/api/types";
import { count, percent } from "@/format";
import { wilsonInterval } from "@/selection/score";

import { vTip } from "./tooltip";

const { share, counted = "right" } = defineProps<{ share: Share; counted?: string }>();
const bounds = computed(() => wilsonInterval(share).map((bound) => (100 * bound).toFixed(1)));
const tip = computed(() => ({
  title: `${count(share.right)} ${counted} of ${count(share.scored)} scored`,
  lines: [`95% Wilson interval: ${bounds.value.join("% to ")}%`],
}));
</script>

<template>
  <span v-if="share.scored" v-tip="tip" class="figures share">
    <strong>{{ percent(share.right, share.scored, 1) }}</strong>
    {{ " " }}
    <span class="muted small">({{ bounds.join("–") }})</span>
  </span>
  <span v-else class="muted">none scored</span>
</template>

<style scoped>
.share {
  white-space: nowrap;
}
</style>
