<script setup lang="ts">
import type { RouteLocationRaw } from "vue-router";

import { vTip } from "@/components/tooltip";
import { count } from "@/format";

/** `meaning` follows the number, as in "12 fixed, on car_1". */
defineProps<{ value: number; to: RouteLocationRaw; meaning: string }>();
</script>

<template>
  <RouterLink
    v-if="value"
    v-tip="{ title: `${count(value)} ${meaning}`, lines: ['Click to open in Explore'] }"
    class="figures"
    :to="to"
    :aria-label="`${count(value)} ${meaning}`"
  >
    {{ count(value) }}
  </RouterLink>
  <span v-else class="muted figures">0</span>
</template>

<style scoped>
a {
  margin: -3px -5px;
  padding: 3px 5px;
  border-radius: 4px;
  color: inherit;
  text-decoration: underline 1px color-mix(in srgb, currentColor 35%, transparent);
  text-underline-offset: 3px;
}

a:hover {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
