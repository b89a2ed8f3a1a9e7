<script setup lang="ts">
import { TriangleAlert } from "@lucide/vue";

import type { GoldSuspicion } from "@/api/types";

defineProps<{ suspicion: GoldSuspicion }>();
</script>

<template>
  <ul class="field" aria-label="Reasons to suspect the gold">
    <li v-for="{ message } in suspicion.reasons" :key="message">
      <TriangleAlert /> <span>The gold {{ message }}.</span>
    </li>
  </ul>
</template>

<style scoped>
li {
  display: flex;
  gap: 7px;
}

svg {
  margin-top: 0.18em;
  color: var(--gold);
}
</style>
