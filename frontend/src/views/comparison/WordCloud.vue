<script setup lang="ts">
import { computed } from "vue";

import { vTip } from "@/components/tooltip";
import { plural } from "@/format";
import type { Side } from "@/selection/table";

import { HEIGHT, layOutCloud, WIDTH } from "./cloud";
import type { Word } from "./words";

const { words } = defineProps<{ words: Word[]; side: Side }>();
const placed = computed(() => layOutCloud(words));
</script>

<template>
  <figure>
    <figcaption class="small" :style="{ color: `var(--${side})` }">Only in {{ side }}</figcaption>
    <svg
      class="mono"
      :width="WIDTH"
      :height="HEIGHT"
      :viewBox="`${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`"
      text-anchor="middle"
    >
      <text
        v-for="{ text, datum, x, y, size } in placed"
        :key="datum.text"
        v-tip="{ title: datum.text, code: true, lines: [`In ${plural(datum.count, 'question')}`] }"
        v-bind="{ x, y }"
        :font-size="size"
        :fill="`var(--${side})`"
      >
        {{ text }}
      </text>
      <text v-if="words.length === 0" fill="var(--muted)" font-size="12">(nothing)</text>
    </svg>
  </figure>
</template>

<style scoped>
figcaption {
  margin-bottom: 4px;
  font-weight: 500;
}

svg {
  display: block;
  border-radius: var(--radius);
  background: var(--sunken);
  cursor: default;
}
</style>
