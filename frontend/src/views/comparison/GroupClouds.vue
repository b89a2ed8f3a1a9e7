<script setup lang="ts">
import { X } from "@lucide/vue";
import { Popover } from "reka-ui/namespaced";
import { computed, ref } from "vue";

import { describeTally } from "@/charts/tips";
import { afterPaint } from "@/components/afterPaint";
import IconButton from "@/components/IconButton.vue";
import { tally } from "@/selection/score";
import { SIDES, type Rows, type Table } from "@/selection/table";

import { groupByFirstToken } from "./groups";
import WordCloud from "./WordCloud.vue";
import { countWords } from "./words";

const { table, rows, chart } = defineProps<{
  table: Table;
  rows: Rows;
  label: string;
  chart: Element;
  mark: Element;
}>();
defineEmits<{ close: [] }>();

// Above the whole view where there is room, so that it hides none of the chart; else by the pressed mark.
const aboveChart = computed(() => chart.getBoundingClientRect().top > 340);

// The clouds take a moment to lay out, so the selection is painted first.
const painted = ref(false);
void afterPaint().then(() => (painted.value = true));

const clouds = computed(() =>
  SIDES.map((side) => {
    const grouping = groupByFirstToken(table.leftovers[side], rows);
    return {
      side,
      words: countWords(
        grouping.groups.flatMap(({ sequences }) => sequences),
        grouping,
      ),
    };
  }),
);
</script>

<template>
  <Popover.Root v-if="painted" open @update:open="$emit('close')">
    <Popover.Anchor :reference="aboveChart ? chart : mark" as="template" />
    <Popover.Portal>
      <Popover.Content
        class="floating"
        :side="aboveChart ? 'top' : 'bottom'"
        :side-offset="aboveChart ? 60 : 4"
        :collision-padding="8"
        aria-label="Word cloud"
        :aria-labelledby="undefined"
      >
        <div class="clouds">
          <div class="row head">
            <strong class="mono truncate">{{ label }}</strong>
            <span class="muted small facts">{{ describeTally(tally(table.correct, rows)) }}</span>
            <IconButton class="push" :icon="X" label="Close" @click="$emit('close')" />
          </div>
          <WordCloud v-for="cloud in clouds" :key="cloud.side" v-bind="cloud" />
          <p class="muted small head">The larger a token, the more of these questions have it.</p>
        </div>
      </Popover.Content>
    </Popover.Portal>
  </Popover.Root>
</template>

<style scoped>
.clouds {
  display: grid;
  grid-template-columns: 270px 270px;
  gap: 6px 10px;
  padding: 8px 12px;
}

.head {
  grid-column: span 2;
}

.facts {
  flex: none;
}
</style>
