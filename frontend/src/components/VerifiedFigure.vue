<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed } from "vue";

import type { RunInfo, Share } from "@/api/types";
import { count, percent } from "@/format";
import { NO_PROOF } from "@/wording";

import { vTip } from "./tooltip";

const { run, share, lucky } = defineProps<{ run: RunInfo; share: Share; lucky: number | null }>();

const UNVERIFIED = {
  pending: { label: "verifying…", meaning: "Its passes are being tried on generated databases." },
  stopped: { label: "stopped", meaning: "Verification stopped. Retry it under Jobs." },
  unavailable: { label: "–", meaning: "Only SQL can be verified." },
};

const right = computed(() => share.right - (lucky ?? 0));
const tip = computed(() => ({
  title: `${count(right.value)} right of ${count(share.scored)} scored, without lucky passes`,
  lines: [`Passes that fail on a generated database: ${count(lucky ?? 0)}`, NO_PROOF],
}));
</script>

<template>
  <strong v-if="run.verification === 'verified'" v-tip="tip" class="figures">{{ percent(right, share.scored, 1) }}</strong>
  <span v-else v-tip="UNVERIFIED[run.verification].meaning" class="muted small state">
    <LoaderCircle v-if="run.verification === 'pending'" class="spin" />
    {{ UNVERIFIED[run.verification].label }}
  </span>
</template>

<style scoped>
.state {
  white-space: nowrap;
}

svg {
  width: 11px;
  height: 11px;
  vertical-align: -1px;
}
</style>
