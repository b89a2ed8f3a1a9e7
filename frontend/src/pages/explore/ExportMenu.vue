<script setup lang="ts">
import { ChevronDown, Download, LoaderCircle } from "@lucide/vue";

import ExportChoices from "@/components/ExportChoices.vue";
import { count } from "@/format";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";

const address = useAddress();
const selection = useSelection();

function content() {
  const { table, rows } = selection;
  const name = `${address.dataset?.name}-${address.run?.name}`;
  return table && { run: table.run, rules: table.rules, indexes: Array.from(rows), name };
}
</script>

<template>
  <ExportChoices v-slot="{ busy }" :content="content">
    <button class="button primary" :disabled="selection.loading || busy || !selection.rows.length">
      <LoaderCircle v-if="busy" class="spin" />
      <Download v-else />
      <span class="figures">Export {{ count(selection.rows.length) }}</span>
      <ChevronDown />
    </button>
  </ExportChoices>
</template>
