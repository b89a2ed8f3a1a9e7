<script setup lang="ts">
import { Popover } from "reka-ui/namespaced";

const { side = "bottom" } = defineProps<{ side?: "bottom" | "right" }>();
</script>

<template>
  <Popover.Root>
    <Popover.Trigger as-child><slot name="trigger" /></Popover.Trigger>
    <Popover.Portal>
      <Popover.Content
        class="floating"
        :side="side"
        :align="side === 'bottom' ? 'end' : 'start'"
        :side-offset="4"
        :collision-padding="8"
      >
        <slot />
      </Popover.Content>
    </Popover.Portal>
  </Popover.Root>
</template>
