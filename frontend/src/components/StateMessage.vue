<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";

/** What stands in for content that is loading, empty or failed. */
export interface State {
  text: string;
  kind?: "loading" | "error";
  action?: { label: string; run: () => unknown };
}

defineProps<State>();
</script>

<template>
  <div class="state" :role="kind === 'error' ? 'alert' : 'status'">
    <LoaderCircle v-if="kind === 'loading'" class="spin muted" />
    <p :class="kind === 'error' ? 'problem' : 'muted'">{{ text }}</p>
    <button v-if="action" class="button" @click="action.run()">{{ action.label }}</button>
  </div>
</template>

<style scoped>
.state {
  display: grid;
  flex: 1;
  place-content: center;
  justify-items: center;
  gap: 10px;
  padding: 16px;
  text-align: center;
}

p {
  max-width: 46ch;
  text-wrap: balance;
}
</style>
