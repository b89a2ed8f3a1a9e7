<script setup lang="ts">
import { useRequest } from "@/api/requests";
import { loadSuspicion } from "@/selection/suspicion";
import type { Table } from "@/selection/table";

import FacetBars from "./FacetBars.vue";

const { table } = defineProps<{ table: Table; roomy: boolean }>();

const suspected = useRequest([() => table], async (shown) => ({
  ...shown,
  facets: { suspicion: await loadSuspicion(shown) },
}));
</script>

<template>
  <FacetBars
    v-if="suspected.reply?.run === table.run"
    :table="suspected.reply"
    name="suspicion"
    :roomy="roomy"
  />
</template>
