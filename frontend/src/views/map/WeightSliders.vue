<script setup lang="ts">
import { sum } from "d3-array";
import { ref, watch } from "vue";

import { percent } from "@/format";

import { DEFAULT_WEIGHTS, WEIGHTS } from "./points";

const weights = defineModel<string>({ required: true });
/** Follows the sliders; the map is laid out again only when one is let go. */
const draft = ref<number[]>([]);
watch(weights, () => (draft.value = weights.value.split(",").map(Number)), { immediate: true });

function commit(slider: number): void {
  if (sum(draft.value) === 0) draft.value[slider] = 5;
  weights.value = draft.value.join();
}
</script>

<template>
  <div class="sliders">
    <div class="row">
      <h3>What makes questions alike</h3>
      <button
        class="button quiet push"
        :disabled="weights === DEFAULT_WEIGHTS"
        @click="weights = DEFAULT_WEIGHTS"
      >
        Reset
      </button>
    </div>
    <div v-for="({ name, label, detail }, i) in WEIGHTS" :key="name">
      <p class="row">
        {{ label }} <span class="muted small">{{ detail }}</span>
        <span class="push figures">{{ percent(draft[i], sum(draft)) }}</span>
      </p>
      <input
        v-model.number="draft[i]"
        type="range"
        min="0"
        max="100"
        step="5"
        :aria-label="label"
        @change="commit(i)"
      />
    </div>
  </div>
</template>

<style scoped>
.sliders {
  display: grid;
  gap: 6px;
  width: 310px;
  padding: 10px 14px;
}

input {
  width: 100%;
}
</style>
