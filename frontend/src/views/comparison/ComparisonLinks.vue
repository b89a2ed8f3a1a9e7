<script setup lang="ts">
import { computed } from "vue";

import { strands } from "@/charts/strands";
import { describeTally } from "@/charts/tips";
import { vTip } from "@/components/tooltip";

import { linkPath, type Link } from "./layout";

/** Apart from the labels, so that hovering does not draw every link again. */
const props = defineProps<{ links: Link[]; most: number; left: number; right: number; bundled: boolean }>();
defineEmits<{ hover: [link?: Link] }>();

const drawn = computed(() =>
  props.links.map((link) => ({
    link,
    d: linkPath(link, props.left, props.right, props.bundled),
    strands: strands(link.tally, props.most, 7),
    tip: {
      title: `${link.prediction.pattern}  →  ${link.gold.pattern}`,
      code: true,
      lines: [describeTally(link.tally)],
    },
  })),
);
</script>

<template>
  <g fill="none" @pointerleave="$emit('hover')">
    <g
      v-for="({ link, d, strands: own, tip }, i) in drawn"
      :key="i"
      v-tip="tip"
      @pointerenter="$emit('hover', link)"
    >
      <path v-for="strand in own" :key="strand.stroke" :d="d" v-bind="strand" />
    </g>
  </g>
</template>
