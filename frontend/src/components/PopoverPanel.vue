<script setup lang="ts">
import { Popover } from "reka-ui/namespaced";

const { side = "bottom", gap = 4 } = defineProps<{ side?: "bottom" | "right"; gap?: number }>();
const open = defineModel<boolean>("open");
</script>

<template>
  <Popover.Root v-model:open="open">
    <Popover.Trigger as-child><slot name="trigger" /></Popover.Trigger>
    <Popover.Portal>
      <Popover.Content
        class="floating"
        :side="side"
        :align="side === 'bottom' ? 'end' : 'start'"
        :side-offset="gap"
        :collision-padding="8"
      >
        <slot />
      </Popover.Content>
    </Popover.Portal>
  </Popover.Root>
</template>
