<script setup lang="ts">
import { vTip } from "@/components/tooltip";

import { CATEGORY_MEANINGS } from "../../checklist/categories";

const { categories } = defineProps<{ categories: string[] }>();
const leftOut = defineModel<string[]>({ required: true });

function toggle(category: string): void {
  leftOut.value = categories.filter((it) => leftOut.value.includes(it) !== (it === category));
}
</script>

<template>
  <details>
    <summary>
      Categories
      <span class="muted figures">{{ categories.length - leftOut.length }} of {{ categories.length }}</span>
    </summary>
    <div class="row">
      <button type="button" class="button quiet" @click="leftOut = []">All</button>
      <button type="button" class="button quiet" @click="leftOut = categories">None</button>
    </div>
    <div class="field list">
      <label v-for="name in categories" :key="name" v-tip="CATEGORY_MEANINGS.get(name) ?? ''" class="row">
        <input type="checkbox" :checked="!leftOut.includes(name)" @change="toggle(name)" />{{ name }}
      </label>
    </div>
  </details>
</template>

<style scoped>
summary {
  cursor: pointer;
}

summary span {
  float: right;
}

.list {
  max-height: 200px;
  padding: 4px 6px;
  overflow-y: auto;
}
</style>
