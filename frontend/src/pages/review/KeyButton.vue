<script setup lang="ts">
import { onKeys } from "./keys";

const { shortcut, disabled } = defineProps<{ shortcut: string; disabled?: boolean }>();
const emit = defineEmits<{ press: [] }>();

const press = () => disabled || emit("press");
onKeys([shortcut], press);
</script>

<template>
  <button class="button" :aria-disabled="disabled" :aria-keyshortcuts="shortcut" @click="press">
    <slot /> <kbd aria-hidden="true">{{ shortcut }}</kbd>
  </button>
</template>
