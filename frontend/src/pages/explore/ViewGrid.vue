<script setup lang="ts">
import { computed, type Component } from "vue";

import { useAddress } from "@/selection/address";

/** Views by the name that each gives its card, which is also its area in the parent's grid template. */
const { views } = defineProps<{ views: Record<string, Component> }>();

const address = useAddress();
const enlarged = computed(() => Object.keys(views).find((name) => name === address.one("view")));
</script>

<template>
  <div class="view-grid">
    <template v-for="(view, name) in views" :key="name">
      <component
        :is="view"
        v-if="!enlarged || enlarged === name"
        :style="{ gridArea: enlarged ? '1 / 1 / -1 / -1' : name }"
      />
    </template>
  </div>
</template>

<style scoped>
.view-grid {
  display: grid;
  grid-area: 1 / 1 / -1 / -1;
  gap: 8px;
}
</style>
