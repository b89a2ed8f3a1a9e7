<script setup lang="ts">
import { Database } from "@lucide/vue";
import { ref } from "vue";

import type { ReviewAnswer, ReviewItem } from "@/api/types";
import SchemaDialog from "@/views/schema/SchemaDialog.vue";
import { ANSWER_TYPES } from "@/wording";

import { inExplore } from "../compare/pair";
import { standing } from "./decisions";
import KeyButton from "./KeyButton.vue";

defineProps<{ item: ReviewItem; answer?: ReviewAnswer }>();

const showSchema = ref(false);
</script>

<template>
  <div class="row head">
    <h2 class="truncate">{{ item.database }} · #{{ item.index }}</h2>
    <span v-if="item.type" class="tag">{{ ANSWER_TYPES[item.type].label }}</span>
    <span v-if="item.decision" class="tag">{{ standing(item)?.label }}</span>
    <KeyButton class="quiet push" shortcut="S" @press="showSchema = true"
      ><Database /> {{ item.type ? "Table" : "Schema" }}</KeyButton
    >
    <KeyButton
      v-if="answer"
      class="quiet"
      shortcut="O"
      @press="$router.push(inExplore(answer.run, { question: String(item.index) }))"
      >Open in Explore</KeyButton
    >
    <SchemaDialog v-if="showSchema" :first="item.database" @close="showSchema = false" />
  </div>
</template>

<style scoped>
.head {
  flex: none;
  height: 38px;
  padding: 0 10px 0 18px;
  border-bottom: 1px solid var(--border);
}
</style>
