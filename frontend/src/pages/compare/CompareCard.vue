<script setup lang="ts">
import StateMessage, { type State } from "@/components/StateMessage.vue";

defineProps<{ title: string; hint?: string; state?: State }>();
</script>

<template>
  <section class="card" :aria-label="title">
    <div class="row head">
      <h2>{{ title }}</h2>
      <slot name="tools" />
    </div>
    <p v-if="hint" class="muted small hint">{{ hint }}</p>
    <StateMessage v-if="state" v-bind="state" />
    <slot v-else />
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-direction: column;
  min-width: 0;
}

.head {
  flex-wrap: wrap;
  gap: 4px;
  min-height: 30px;
  padding: 6px 8px 0 12px;
}

h2 {
  margin-right: auto;
}

.hint {
  padding: 0 12px 6px;
  line-height: 1.3;
}
</style>
