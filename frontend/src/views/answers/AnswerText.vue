<script setup lang="ts">
defineProps<{ text: string }>();
</script>

<template>
  <code v-if="text.trim()">{{ text.replace(/^\s*\n/, "").trimEnd() }}</code>
  <span v-else class="muted">(empty)</span>
</template>

<style scoped>
code {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
  tab-size: 4;
}
</style>
