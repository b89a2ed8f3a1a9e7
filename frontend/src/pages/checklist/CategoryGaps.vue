<script setup lang="ts">
import { listBriefly } from "@/selection/filter";

defineProps<{ gaps: Record<string, string> }>();
</script>

<template>
  <details v-if="Object.keys(gaps).length" class="muted">
    <summary>Why there are no tests for {{ listBriefly(Object.keys(gaps)) }}</summary>
    <p v-for="(reason, category) in gaps" :key="category">
      <strong>{{ category }}:</strong> {{ reason }}.
    </p>
  </details>
</template>

<style scoped>
summary {
  width: fit-content;
  cursor: pointer;
}

p {
  padding: 2px 0 0 14px;
}
</style>
