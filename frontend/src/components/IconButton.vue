<script setup lang="ts">
import type { Component } from "vue";

import { vTip } from "./tooltip";

defineProps<{ icon: Component; label: string }>();
</script>

<template>
  <button v-tip="label" type="button" class="button quiet icon" :aria-label="label">
    <component :is="icon" />
  </button>
</template>
