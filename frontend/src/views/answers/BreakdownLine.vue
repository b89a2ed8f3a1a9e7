<script setup lang="ts">
import { computed } from "vue";

import ChartButtons from "@/charts/ChartButtons.vue";
import { paint } from "@/charts/legend";
import TallyBars from "@/charts/TallyBars.vue";
import { shorten } from "@/charts/text";
import { describeTally } from "@/charts/tips";
import { percent, plural, shortCount } from "@/format";
import { wilsonInterval } from "@/selection/score";

import type { Line } from "./breakdown";

const { line, columns } = defineProps<{
  line: Line;
  columns: Record<"label" | "count" | "bar" | "right" | "format", number>;
  height: number;
  pressed: boolean;
}>();
defineEmits<{ press: [] }>();

const LETTER_WIDTH = 6;
const barWidth = computed(() => columns.right - columns.bar - 38);
const errorWidth = computed(() => (barWidth.value * line.formatErrors.right) / (line.tally.scored || 1));

const tip = computed(() => {
  const { label, meaning, tally, formatErrors } = line;
  const interval = wilsonInterval(tally).map((bound) => percent(bound, 1));
  const figures = [`95% interval: ${interval.join(" to ")}`, plural(formatErrors.right, "format error")];
  return { title: label, lines: [meaning, describeTally(tally), ...(tally.scored ? figures : [])] };
});
</script>

<template>
  <g>
    <g :transform="`translate(0,${height / 2})`" :class="{ muted: !line.tally.scored }">
      <text x="12" font-size="11.5">{{ shorten(line.label, (columns.label - 6) / LETTER_WIDTH) }}</text>
      <TallyBars
        :bars="[
          {
            tally: { ...line.tally, total: line.tally.scored },
            x: columns.bar,
            y: -height / 4,
            width: barWidth,
          },
        ]"
        :height="height / 2"
      />
      <rect
        :x="columns.bar + barWidth - errorWidth"
        :y="-height / 4"
        :width="errorWidth"
        :height="height / 2"
        :fill="paint('format-error')"
      />
      <g class="figures" text-anchor="end">
        <text class="muted" :x="columns.count">{{ shortCount(line.tally.scored) }}</text>
        <text :x="columns.right" font-weight="500">{{ percent(line.tally.right, line.tally.scored) }}</text>
        <text :x="columns.format" :class="{ muted: !line.formatErrors.right }">{{
          percent(line.formatErrors.right, line.formatErrors.scored)
        }}</text>
      </g>
    </g>
    <ChartButtons
      :buttons="[{ box: { x: 6, y: 0, width: columns.format, height }, tip, pressed }]"
      @press="$emit('press')"
    />
  </g>
</template>
