<script setup lang="ts">
import { ChevronDown, FileText, LoaderCircle } from "@lucide/vue";
import { computed } from "vue";

import { api } from "@/api/client";
import { useAction } from "@/api/requests";
import type { DatasetInfo, Rules } from "@/api/types";
import ActionMenu from "@/components/ActionMenu.vue";
import { download } from "@/components/download";
import ModalDialog from "@/components/ModalDialog.vue";

import type { Pair, RankedRun } from "./ranking";

const { dataset, rules, runs, pair } = defineProps<{
  dataset: DatasetInfo;
  rules: Rules;
  runs: RankedRun[];
  pair?: Pair;
}>();

const writing = useAction();

function save(others: RankedRun[]): Promise<void> {
  const ids = [...(pair ? [pair.baseline, pair.candidate] : []), ...others].map(({ id }) => id);
  return writing.run(async () =>
    download(await api.report(dataset.id, { rules, runs: [...new Set(ids)] }), `${dataset.name}-report.html`),
  );
}

const actions = computed(() => [
  { label: "These two runs", detail: "The candidate against the baseline", run: () => save([]) },
  { label: `All ${runs.length} runs`, detail: "Each against the baseline", run: () => save(runs) },
]);
</script>

<template>
  <ActionMenu v-if="runs.length > 2" :actions="actions">
    <button class="button primary" :disabled="writing.busy">
      <LoaderCircle v-if="writing.busy" class="spin" /><FileText v-else />Download report<ChevronDown />
    </button>
  </ActionMenu>
  <button v-else class="button primary" :disabled="writing.busy" @click="save(runs)">
    <LoaderCircle v-if="writing.busy" class="spin" /><FileText v-else />Download report
  </button>
  <ModalDialog v-if="writing.error" title="The report failed" shape="narrow" @close="writing.error = ''">
    <p class="problem">{{ writing.error }}</p>
  </ModalDialog>
</template>
