<script setup lang="ts" generic="Value extends string">
import { Check, ChevronDown } from "@lucide/vue";
import { DropdownMenu } from "reka-ui/namespaced";

defineProps<{
  label: string;
  choices: { value: Value; label: string; detail?: string }[];
  quiet?: boolean;
}>();
const chosen = defineModel<Value>();
</script>

<template>
  <DropdownMenu.Root :modal="false">
    <DropdownMenu.Trigger class="button choice" :class="{ quiet }">
      <span class="muted">{{ label }}</span>
      {{ " " }}
      <span class="truncate value">{{
        choices.find(({ value }) => value === chosen)?.label ?? "Choose"
      }}</span>
      <ChevronDown class="muted" />
    </DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content class="floating menu" align="end" :side-offset="4" :collision-padding="8">
        <DropdownMenu.RadioGroup :model-value="chosen">
          <DropdownMenu.RadioItem
            v-for="choice in choices"
            :key="choice.value"
            class="menu-item"
            :value="choice.value"
            @select="chosen = choice.value"
          >
            <div>
              <p>{{ choice.label }}</p>
              <p v-if="choice.detail" class="muted small">{{ choice.detail }}</p>
            </div>
            <Check v-if="choice.value === chosen" class="push" />
          </DropdownMenu.RadioItem>
        </DropdownMenu.RadioGroup>
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
</template>

<style scoped>
.muted {
  font-weight: 400;
}

.value {
  max-width: 16vw;
  color: var(--text);
}
</style>
