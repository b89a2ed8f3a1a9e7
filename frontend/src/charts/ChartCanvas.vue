<script setup lang="ts">
import { useDevicePixelRatio } from "@vueuse/core";
import { computed, useTemplateRef, watchPostEffect } from "vue";

import type { Box } from "./legend";

/** A part of a chart with too many marks to be elements. It is drawn again whenever anything that `draw` reads changes. */
const { box, draw } = defineProps<{
  /** In whole pixels. */
  box: Box;
  /** In the chart's own coordinates. */
  draw: (context: CanvasRenderingContext2D) => void;
}>();

const canvas = useTemplateRef("canvas");
const { pixelRatio } = useDevicePixelRatio();
const context = computed(() => canvas.value?.getContext("2d", { willReadFrequently: true }));
defineExpose({ context });

watchPostEffect(() => {
  const ratio = pixelRatio.value;
  if (!context.value) return;
  context.value.reset();
  context.value.setTransform(ratio, 0, 0, ratio, -box.x * ratio, -box.y * ratio);
  draw(context.value);
});
</script>

<template>
  <foreignObject v-bind="box">
    <canvas
      ref="canvas"
      :width="Math.round(box.width * pixelRatio)"
      :height="Math.round(box.height * pixelRatio)"
    />
  </foreignObject>
</template>
