<script setup lang="ts">
import { Check, Minus, X } from "@lucide/vue";
import { computed } from "vue";

const { verdict, words = ["Right", "Wrong"] } = defineProps<{
  verdict: boolean | null;
  words?: [string, string];
  iconOnly?: boolean;
}>();

const mark = computed(() => {
  if (verdict === null) return { icon: Minus, kind: "muted", word: "Not scored" };
  return verdict
    ? { icon: Check, kind: "right", word: words[0] }
    : { icon: X, kind: "wrong", word: words[1] };
});
</script>

<template>
  <span class="verdict" :class="mark.kind">
    <component :is="mark.icon" :stroke-width="2.6" />
    <span :class="{ unseen: iconOnly }">{{ mark.word }}</span>
  </span>
</template>

<style scoped>
.verdict {
  position: relative;
  white-space: nowrap;
}

svg {
  vertical-align: -2.5px;
}

svg + span {
  margin-left: 4px;
}

.right {
  color: var(--right-text);
}

.wrong {
  color: var(--wrong-text);
}
</style>
