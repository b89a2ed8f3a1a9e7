<script setup lang="ts">
import { ChevronDown, Download, LoaderCircle } from "@lucide/vue";

import { count } from "@/format";
import { useSelection } from "@/selection/selection";

/** Apart from its menu, which would otherwise be rendered again for every selection. */
defineProps<{ busy: boolean }>();

const selection = useSelection();
</script>

<template>
  <button class="button primary" :disabled="selection.loading || busy || !selection.rows.length">
    <LoaderCircle v-if="busy" class="spin" />
    <Download v-else />
    <span class="figures">Export {{ selection.table && count(selection.rows.length) }}</span>
    <ChevronDown />
  </button>
</template>
