<script setup lang="ts">
import { DropdownMenu } from "reka-ui/namespaced";

defineProps<{ actions: { label: string; detail?: string; run: () => unknown }[] }>();
</script>

<template>
  <DropdownMenu.Root :modal="false">
    <DropdownMenu.Trigger as-child><slot /></DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content class="floating menu" align="end" :side-offset="4" :collision-padding="8">
        <DropdownMenu.Item
          v-for="action in actions"
          :key="action.label"
          class="menu-item"
          @select="action.run"
        >
          <div>
            <p>{{ action.label }}</p>
            <p v-if="action.detail" class="muted small">{{ action.detail }}</p>
          </div>
        </DropdownMenu.Item>
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
</template>
