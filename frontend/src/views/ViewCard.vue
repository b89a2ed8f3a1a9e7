<script setup lang="ts">
import { ImageDown, Maximize2, Minimize2 } from "@lucide/vue";
import { useElementSize, useMediaQuery } from "@vueuse/core";
import { computed, nextTick, useTemplateRef } from "vue";

import { useAction } from "@/api/requests";
import ChartLegend from "@/charts/ChartLegend.vue";
import type { LegendEntry } from "@/charts/legend";
import { toPng, toSvg } from "@/charts/save";
import ActionMenu from "@/components/ActionMenu.vue";
import { download } from "@/components/download";
import IconButton from "@/components/IconButton.vue";
import StateMessage, { type State } from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { vTip } from "@/components/tooltip";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";
import { datasetCaption, RULES, runCaption } from "@/wording";

/** The frame of every view: its title, how to read it, its legend, and its states. */
const props = defineProps<{
  name: string;
  title: string;
  hint?: string;
  /** Given by charts, which can also be saved as pictures. */
  legend?: LegendEntry[];
  legendBeside?: boolean;
  /** Whether the other views' filters leave it no questions. */
  empty?: boolean;
  /** The view's own reason to show nothing. */
  state?: State;
}>();

const address = useAddress();
const selection = useSelection();
const body = useTemplateRef("body");
const { width, height } = useElementSize(body);
const enlarged = computed(() => address.one("view") === props.name);
/** In a short window the charts need the hint's line, so it becomes the title's tooltip. */
const short = useMediaQuery("(height < 780px)");
const hintFolded = computed(() => Boolean(props.hint) && short.value && !enlarged.value);

const shownState = computed<State | undefined>(() => {
  if (!selection.table) return waitingOn(selection);
  if (!props.empty) return props.state;
  return {
    text: "No question passes every filter.",
    action: { label: "Clear filters", run: selection.clear },
  };
});

/** The chart still shows the run before, which the caption would not name. */
const switching = computed(
  () => selection.table?.run !== address.run?.id || selection.table?.rules !== address.rules,
);
const saving = useAction();
const saveActions = Object.entries({ svg: toSvg, png: toPng }).map(([extension, render]) => ({
  label: `Save as ${extension.toUpperCase()}`,
  run: () =>
    saving.run(async () => {
      await nextTick();
      const { dataset, run, rules } = address;
      if (!dataset || !run || !rules) return;
      const caption = [
        datasetCaption(dataset),
        runCaption(run, dataset),
        `${RULES[rules].label} rules`,
        ...selection.clauses.map(({ filter, values }) => `${filter.title}: ${filter.describe(values)}`),
      ].join(" · ");
      const chart = body.value?.querySelector("svg.chart") as SVGSVGElement;
      const picture = await render({ chart, title: props.title, caption, legend: props.legend ?? [] });
      download(picture, `${run.name}-${props.name}.${extension}`);
    }),
}));
</script>

<template>
  <section class="card view" :class="{ enlarged, beside: legendBeside }" :aria-label="title">
    <div class="row head">
      <h2 v-tip="hintFolded ? { title, lines: [hint] } : ''" :class="{ hintFolded }">{{ title }}</h2>
      <slot v-if="selection.table" name="tools" />
      <ActionMenu v-if="legend" :actions="saveActions">
        <IconButton
          :icon="ImageDown"
          label="Save as a picture"
          :disabled="Boolean(shownState) || switching"
        />
      </ActionMenu>
      <IconButton
        :icon="enlarged ? Minimize2 : Maximize2"
        :label="enlarged ? 'Back to all views' : 'Enlarge'"
        @click="address.update({ view: enlarged ? null : name })"
      />
    </div>
    <p v-if="saving.error" class="problem small hint" role="alert">{{ saving.error }}</p>
    <p v-else-if="hint" class="muted small" :class="hintFolded ? 'unseen' : 'hint'">{{ hint }}</p>
    <div ref="body" class="body">
      <StateMessage v-if="shownState" v-bind="shownState" />
      <slot
        v-else-if="selection.table && width > 0 && height > 0"
        :table="selection.table"
        :width="Math.floor(width)"
        :height="Math.floor(height)"
        :saving="saving.busy"
      />
    </div>
    <ChartLegend v-if="legend && !shownState" class="legend" :entries="legend" />
  </section>
</template>

<style scoped>
.view {
  display: grid;
  grid-template:
    "head head" auto "hint hint" auto "body side" minmax(0, 1fr) "foot foot" auto / minmax(0, 1fr)
    auto;
  min-width: 0;
  min-height: 0;
  contain: strict;
}

.head {
  grid-area: head;
  gap: 2px;
  padding: 6px 6px 0 12px;
}

h2 {
  margin-right: auto;
  white-space: nowrap;
}

.hintFolded {
  text-decoration: underline dotted var(--border-strong);
  text-underline-offset: 4px;
  cursor: help;
}

.hint {
  grid-area: hint;
  padding: 0 12px 6px;
  line-height: 1.3;
}

.body {
  position: relative;
  display: flex;
  grid-area: body;
  flex-direction: column;
  overflow: hidden;
}

/* A list fades out, to show that there is more below. A mask would cost a second pass over its pixels. */
.body:has(> .fading)::after {
  content: "";
  position: absolute;
  inset: auto 0 0;
  height: 12px;
  background: linear-gradient(transparent, var(--surface));
  pointer-events: none;
}

.body > .state {
  padding-block: 0;
}

.body > :deep(.chart) {
  flex: none;
}

.legend {
  grid-area: foot;
  padding: 2px 12px 7px;
}

.beside .legend {
  grid-area: side;
  flex-flow: column;
  width: 124px;
  padding: 4px 8px;
}

.beside.enlarged .legend {
  width: 220px;
}
</style>
