<script setup lang="ts">
import { computed } from "vue";

/** Where a dataset and its runs come from, by subject. */
const { notes } = defineProps<{ notes: Record<string, string | null | undefined> }>();
const given = computed(() => Object.entries(notes).filter(([, note]) => note));
</script>

<template>
  <div v-if="given.length" class="muted small notes" role="note">
    <p v-for="[subject, note] in given" :key="subject">
      <strong>{{ subject }}:</strong> {{ note }}
    </p>
  </div>
</template>

<style scoped>
.notes {
  display: flex;
  flex-wrap: wrap;
  gap: 0 16px;
  padding: 4px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
  overflow-wrap: anywhere;
}
</style>
