<script setup lang="ts">
import { X } from "@lucide/vue";
import { Dialog } from "reka-ui/namespaced";

import IconButton from "./IconButton.vue";

defineOptions({ inheritAttrs: false });
defineProps<{ title: string; shape: "narrow" | "wide" | "drawer" }>();
defineEmits<{ close: [] }>();
</script>

<template>
  <Dialog.Root open @update:open="$emit('close')">
    <Dialog.Portal>
      <Dialog.Overlay class="scrim" />
      <Dialog.Content class="floating dialog" :class="shape" :aria-describedby="undefined" v-bind="$attrs">
        <div class="row head">
          <Dialog.Title class="truncate">{{ title }}</Dialog.Title>
          <slot name="tools" />
          <IconButton :icon="X" label="Close" :class="{ push: !$slots.tools }" @click="$emit('close')" />
        </div>
        <div class="body" :tabindex="shape === 'narrow' ? undefined : 0"><slot /></div>
      </Dialog.Content>
    </Dialog.Portal>
  </Dialog.Root>
</template>

<style scoped>
.scrim {
  position: fixed;
  inset: 0;
  z-index: 30;
  background: var(--scrim);
}

.dialog {
  position: fixed;
  display: flex;
  flex-direction: column;
  background: var(--surface);
  font-size: 13px;
}

.narrow {
  inset: 22vh 0 auto;
  width: min(420px, 94vw);
  margin: auto;
}

.wide {
  inset: 7vh 0;
  width: min(980px, 94vw);
  margin: 0 auto;
}

.drawer {
  inset: 8px 8px 8px auto;
  width: min(1120px, 94vw);
}

.head {
  flex: none;
  height: 46px;
  padding: 0 12px 0 18px;
  border-bottom: 1px solid var(--border);
}

.body {
  flex: 1;
  padding: 18px;
  overflow: auto;
}
</style>
