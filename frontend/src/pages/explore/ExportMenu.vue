<script setup lang="ts">
import ExportChoices from "@/components/ExportChoices.vue";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";

import ExportButton from "./ExportButton.vue";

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
    <ExportButton :busy="busy" />
  </ExportChoices>
</template>
