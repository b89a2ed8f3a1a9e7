<script setup lang="ts">
import CloudLayout from "d3-cloud";
import { computed } from "vue";

import { CHARACTER_WIDTH, shorten } from "@/charts/text";
import { vTip } from "@/components/tooltip";
import { plural } from "@/format";
import type { Side } from "@/selection/table";

import { wordSize, type Word } from "./words";

const { words } = defineProps<{ words: Word[]; side: Side }>();

const [WIDTH, HEIGHT] = [270, 170];
const MOST_WORDS = 30;

const placed = computed(() => {
  // A constant in place of chance: the same words always make the same cloud.
  const layout = new CloudLayout()
    .size([WIDTH - 12, HEIGHT - 8])
    .overflow(false)
    .strategy("rectangular")
    .random(() => 0.5);
  return words.slice(0, MOST_WORDS).flatMap((word) => {
    const text = shorten(word.text, 30);
    const fitting = (WIDTH - 30) / text.length / CHARACTER_WIDTH;
    const size = Math.min(wordSize(word.count, words[0].count, 11, words.length > 8 ? 26 : 20), fitting);
    const sprite = layout.getSprite(text, {
      size,
      font: '"JetBrains Mono Variable"',
      padding: 4,
      datum: word,
    });
    return (sprite && layout.place(sprite, { x: 0, y: 0 })) ?? [];
  });
});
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
      <text v-if="!words.length" fill="var(--muted)" font-size="12">(nothing)</text>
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
