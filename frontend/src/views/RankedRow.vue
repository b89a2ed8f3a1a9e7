<script setup lang="ts">
/** One line of a short ranking, which selects its questions. The slot's first element takes the spare room. */
defineProps<{ chosen: boolean }>();
</script>

<template>
  <button class="ranked" :aria-pressed="chosen"><slot /></button>
</template>

<style scoped>
.ranked {
  display: flex;
  align-items: center;
  gap: 8px;
  width: 100%;
  height: 20px;
  padding: 0 6px;
  border-radius: 4px;
  font-size: 12px;
  white-space: nowrap;
}

.ranked > :deep(*) {
  flex: none;
}

.ranked > :deep(:first-child) {
  flex: 1;
}

.ranked:hover {
  background: var(--sunken);
}

.ranked[aria-pressed="true"] {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 500;
}

.enlarged .ranked {
  max-width: 980px;
  height: 26px;
  font-size: 13px;
}
</style>
