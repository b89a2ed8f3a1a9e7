<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed } from "vue";

import type { RunInfo, Share } from "@/api/types";
import { count, percent } from "@/format";
import { NO_PROOF } from "@/wording";

import { vTip } from "./tooltip";

const { share, lucky, unverified } = defineProps<{
  run: RunInfo;
  share: Share;
  lucky: number | null;
  unverified: number | null;
}>();

const STATES = {
  pending: { label: "verifying…", meaning: "Its passes are being tried on generated databases." },
  stopped: { label: "stopped", meaning: "Verification stopped. Retry it under Jobs." },
  unavailable: { label: "–", meaning: "Only SQL can be verified." },
};

const right = computed(() => share.right - (lucky ?? 0));
const tip = computed(() => ({
  title: `${count(right.value)} right of ${count(share.scored)} scored, without lucky passes`,
  lines: [
    `Passes that fail on a generated database: ${count(lucky ?? 0)}`,
    unverified ? `Passes that could not be tried, and still count: ${count(unverified)}` : undefined,
    NO_PROOF,
  ],
}));
</script>

<template>
  <span v-if="run.verification === 'verified'" v-tip="tip" class="figures whole">
    <strong>{{ percent(right, share.scored, 1) }}</strong>
    <span v-if="unverified" class="muted small"> ({{ count(unverified) }} untried)</span>
  </span>
  <span v-else v-tip="STATES[run.verification].meaning" class="muted small whole">
    <LoaderCircle v-if="run.verification === 'pending'" class="spin" />
    {{ STATES[run.verification].label }}
  </span>
</template>

<style scoped>
.whole {
  white-space: nowrap;
}

svg {
  width: 11px;
  height: 11px;
  vertical-align: -1px;
}
</style>
