<script setup lang="ts">
import { computed } from "vue";

import type { Mention } from "@/api/types";
import { splitAtSpans } from "@/components/spans";

const props = defineProps<{
  text: string;
  offset?: number;
  mentions: Mention[];
  place: "question" | "prediction" | "gold";
}>();
const pieces = computed(() => {
  const spans = props.mentions.flatMap((it) =>
    it[props.place].map(([start, end]) => [start, end, it] as const),
  );
  return splitAtSpans(props.text, spans, props.offset);
});
/** The mention under the pointer, here or in another text. */
const traced = defineModel<Mention>("traced");
/** Not by identity: mentions load again when the run is verified or re-scored. */
const isTraced = ({ kind, name }: Mention) => kind === traced.value?.kind && name === traced.value.name;
</script>

<template>
  <span
    v-for="({ text: words, tag: mention }, i) in pieces"
    :key="i"
    :class="mention && ['mention', `of-${mention.kind}`, { traced: isTraced(mention) }]"
    @pointerenter="traced = mention"
    @pointerleave="traced = undefined"
    >{{ words }}</span
  >
</template>

<style>
.mention {
  border-radius: 3px;
  color: var(--entity);
  text-decoration: underline 1.5px var(--entity);
  text-decoration-skip-ink: none;
  text-underline-offset: 3px;

  &.of-table {
    --entity: var(--table);
    text-decoration-style: double;
    text-decoration-thickness: 1px;
  }

  &.of-column {
    --entity: var(--column);
  }

  &.of-value {
    --entity: var(--value);
    text-decoration-style: dotted;
    text-decoration-thickness: 2px;
  }

  &.traced {
    background: color-mix(in srgb, var(--entity) 16%, transparent);
  }

  /* A leftover token keeps its side's colour, and only its underline tells what it is. */
  mark & {
    color: inherit;
  }
}
</style>
