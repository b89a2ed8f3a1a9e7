<script setup lang="ts">
import { useEventListener } from "@vueuse/core";
import { group } from "d3-array";
import { ref } from "vue";

import { cssColour } from "@/components/theme";

import ChartCanvas from "./ChartCanvas.vue";
import { paint, type Box } from "./legend";
import type { Label } from "./text";

/** Text that changes with every selection. It is on a canvas unless being saved. */
const { labels } = defineProps<{ labels: Label[]; box: Box; saving: boolean }>();

// A font's letters arrive script by script, after they are first drawn.
const fontsArrived = ref(0);
useEventListener(document.fonts, "loadingdone", () => fontsArrived.value++);

function draw(context: CanvasRenderingContext2D): void {
  context.textRendering = "geometricPrecision";
  // Any spacing turns off ligatures, which would show != as ≠.
  context.letterSpacing = "0.001px";
  for (const [font, own] of group(labels, ({ font }) => font)) {
    context.font = font;
    for (const { text, x, y, colour, anchor, opacity } of own) {
      context.fillStyle = cssColour(colour);
      context.textAlign = anchor;
      context.globalAlpha = opacity;
      context.fillText(text, x, y);
    }
  }
}
</script>

<template>
  <g v-if="saving">
    <text
      v-for="({ text, x, y, font, colour, anchor, opacity }, i) in labels"
      :key="i"
      v-bind="{ x, y, opacity }"
      :fill="paint(colour)"
      :text-anchor="anchor"
      :style="{ font, dominantBaseline: 'auto' }"
      >{{ text }}</text
    >
  </g>
  <ChartCanvas v-else :key="fontsArrived" :box="box" :draw="draw" pointer-events="none" />
</template>
