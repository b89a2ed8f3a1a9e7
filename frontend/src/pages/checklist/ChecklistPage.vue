<script setup lang="ts">
import { ImageDown } from "@lucide/vue";
import { computed, useTemplateRef } from "vue";

import { useAction } from "@/api/requests";
import ChartLegend from "@/charts/ChartLegend.vue";
import ActionMenu from "@/components/ActionMenu.vue";
import ChoiceMenu from "@/components/ChoiceMenu.vue";
import { download } from "@/components/download";
import IconButton from "@/components/IconButton.vue";
import ReviewedTag from "@/components/ReviewedTag.vue";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { sentenceCase } from "@/format";
import { useAddress } from "@/selection/address";
import { datasetCaption, RULES, runCaption } from "@/wording";

import RunPage from "../RunPage.vue";
import CategoryGaps from "./CategoryGaps.vue";
import { SHADES } from "./heat";
import HeatMap from "./HeatMap.vue";
import { isCategory, usePanels } from "./panels";
import { picture } from "./picture";

const address = useAddress();
const { loaded, panels, across, groupings, grouping, groupKey, place, only, more, showMore } = usePanels();

const TITLE = "What each run can do";
const LEGEND = [...SHADES, { label: "– does not apply · n counts questions" }];
const placeName = computed(() => sentenceCase(place.value?.title ?? ""));

const sheet = useTemplateRef("sheet");
const saving = useAction();
const saveActions = (["svg", "png"] as const).map((format) => ({
  label: `Save as ${format.toUpperCase()}`,
  run: () =>
    saving.run(async () => {
      const { dataset, run, rules } = address;
      if (!sheet.value || !dataset || !run || !rules) return;
      const scope = place.value && across.value === "tables" ? runCaption(run, dataset) : only.value;
      const caption = [datasetCaption(dataset), scope, `${RULES[rules].label} rules`]
        .filter(Boolean)
        .join(" · ");
      const words = { title: TITLE, caption, legend: LEGEND };
      download(await picture(sheet.value, format, words), `${dataset.name}-checklist.${format}`);
    }),
}));
</script>

<template>
  <RunPage v-slot="{ dataset }" title="Checklist">
    <section class="card" :aria-label="TITLE" :aria-busy="loaded.loading">
      <div class="row head">
        <div class="row title">
          <h2>{{ TITLE }}</h2>
          <ReviewedTag :dataset="dataset" />
        </div>
        <template v-if="grouping">
          <ChoiceMenu
            label="Rows"
            quiet
            :choices="groupings.map(({ key, title }) => ({ value: key, label: sentenceCase(title) }))"
            :model-value="grouping.key"
            @update:model-value="groupKey = $event ?? ''"
          />
          <ChoiceMenu
            v-if="place"
            v-model="across"
            label="Side by side"
            quiet
            :choices="[
              { value: 'runs', label: 'Runs' },
              { value: 'tables', label: `${placeName}s`, detail: `Of ${address.run?.name}` },
            ]"
          />
          <ChoiceMenu
            v-if="place && across === 'runs'"
            v-model="only"
            :label="placeName"
            quiet
            :choices="[
              { value: '', label: 'All' },
              ...place.values.map(({ name, label }) => ({ value: name, label })),
            ]"
          />
          <button v-if="more" class="button quiet" @click="showMore">Show {{ more }} more</button>
          <ActionMenu :actions="saveActions"
            ><IconButton :icon="ImageDown" label="Save as a picture"
          /></ActionMenu>
        </template>
      </div>
      <p v-if="saving.error" class="problem small hint" role="alert">{{ saving.error }}</p>
      <p v-else class="muted small hint">
        Each cell is a mean over the row's questions, and 1 is the gold's result. The more orange, the weaker.
        <template v-if="!dataset.table_qa"
          >Low precision means extra values, and low recall missing ones.</template
        >
        Click a cell to open its questions.
      </p>
      <template v-if="grouping && panels.length">
        <ChartLegend class="hint" :entries="LEGEND" />
        <div ref="sheet" class="sheet"><HeatMap :panels="panels" :grouping="grouping" /></div>
        <div class="field small foot">
          <p v-if="dataset.note" class="muted">{{ dataset.note }}</p>
          <CategoryGaps :gaps="dataset.gaps ?? {}" />
          <p v-if="!groupings.some(isCategory)" class="muted">
            This dataset has no <code>category</code> column to group by, so the rows are by
            {{
              grouping.key === "feature"
                ? "what the gold uses, and can share questions"
                : grouping.title.toLowerCase()
            }}. To test each kind of query on your own tables,
            <RouterLink :to="{ name: 'Data' }">generate a checklist</RouterLink>.
          </p>
          <p v-if="dataset.table_qa" class="muted">
            The five metrics compare result tables, so typed answers have accuracy alone.
          </p>
        </div>
      </template>
      <StateMessage v-else v-bind="waitingOn(loaded)" />
    </section>
  </RunPage>
</template>

<style scoped>
section {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 300px;
  margin: 8px;
}

.head {
  flex-wrap: wrap;
  gap: 6px;
  min-height: 30px;
  padding: 6px 6px 0 12px;
}

.title {
  margin-right: auto;
}

.hint {
  padding: 0 12px 6px;
}

.sheet {
  padding-right: 12px;
  overflow: auto;
}

.foot {
  flex: none;
  max-height: 40%;
  padding: 8px 12px;
  overflow-y: auto;
}
</style>
