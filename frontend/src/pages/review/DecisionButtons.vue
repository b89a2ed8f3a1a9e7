<script setup lang="ts">
import { computed } from "vue";

import type { QueueName, ReviewAnswer, ReviewItem } from "@/api/types";
import { vTip } from "@/components/tooltip";

import type { Decision } from "./decisions";
import { asGold, isAcceptable } from "./groups";
import KeyButton from "./KeyButton.vue";

const { item, queue } = defineProps<{ item: ReviewItem; answer?: ReviewAnswer; queue: QueueName }>();
defineEmits<{ decide: [decision: Decision]; correct: [from: "gold" | "answer"] }>();

/** Keeping means the original, so on a changed gold it would take the change back unannounced. */
const changed = computed(() => (item.decision?.action ?? "keep") !== "keep");
</script>

<template>
  <div class="row decisions" role="group" aria-label="Decision">
    <KeyButton
      v-tip="
        queue === 'golds' ? 'The gold is right' : 'The gold stays as it is, and these passes stay flagged'
      "
      class="primary"
      shortcut="G"
      :disabled="changed && queue === 'golds'"
      @press="$emit('decide', { action: queue === 'golds' ? 'keep' : 'confirm' })"
      >Keep gold</KeyButton
    >
    <KeyButton
      v-tip="'Replace the gold, starting from the gold itself'"
      shortcut="C"
      @press="$emit('correct', 'gold')"
      >Edit gold</KeyButton
    >
    <KeyButton
      v-tip="'Replace the gold, starting from the prediction on show'"
      shortcut="P"
      :disabled="!answer || asGold(answer) === null"
      @press="$emit('correct', 'answer')"
      >Use prediction as gold</KeyButton
    >
    <KeyButton
      v-tip="'Keep the gold, and count the prediction on show as right too'"
      shortcut="A"
      :disabled="!answer || !isAcceptable(answer)"
      @press="$emit('decide', { action: 'accept', run: answer?.run })"
      >Accept as also right</KeyButton
    >
    <KeyButton
      v-tip="'Leave the question out of every score'"
      shortcut="X"
      :disabled="item.decision?.action === 'exclude'"
      @press="$emit('decide', { action: 'exclude' })"
      >Exclude</KeyButton
    >
    <KeyButton
      v-if="item.decision"
      v-tip="'Take back the decision, and return to the original gold'"
      class="push"
      shortcut="R"
      @press="$emit('decide', { action: 'restore' })"
      >Restore</KeyButton
    >
  </div>
</template>

<style scoped>
.decisions {
  flex-wrap: wrap;
  gap: 6px;
  padding: 9px 18px;
  border-top: 1px solid var(--border);
}

.button {
  padding-right: 6px;
}
</style>
