<script setup lang="ts">
import { computed } from "vue";

import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import { describeCost } from "@/wording";

import AnswerText from "../answers/AnswerText.vue";

/** What the model said, before a prediction was read from it. */
const { run, index } = defineProps<{ run: string; index: number }>();

const loaded = useRequest([() => run, () => index], api.reply);
const cost = computed(() => loaded.reply && describeCost(loaded.reply.latency, loaded.reply));
</script>

<template>
  <section v-if="loaded.reply" class="field reply">
    <h3>
      Raw reply
      <span class="muted">· {{ cost }}{{ loaded.reply.truncated ? " · cut off at max_tokens" : "" }}</span>
    </h3>
    <p class="card"><AnswerText :text="loaded.reply.reply" /></p>
  </section>
  <p v-else-if="loaded.error" class="problem reply">{{ loaded.error }}</p>
</template>

<style scoped>
.reply {
  margin-top: 14px;
  font-size: 12px;
}

.muted {
  font-weight: 400;
}

.card {
  padding: 9px 12px;
}
</style>
