<script setup lang="ts">
import { computed } from "vue";

import SourceNotes from "@/components/SourceNotes.vue";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";
import InstancePanel from "@/views/instance/InstancePanel.vue";

import RunPage from "../RunPage.vue";
import AnswerViews from "./AnswerViews.vue";
import RowsViews from "./RowsViews.vue";
import SelectionBar from "./SelectionBar.vue";
import SqlViews from "./SqlViews.vue";

const address = useAddress();
const selection = useSelection();
const question = computed(() => Number.parseInt(address.one("question") ?? ""));
</script>

<template>
  <RunPage v-slot="{ dataset, run }" title="Explore">
    <SourceNotes :notes="{ Dataset: dataset.note, Run: run.note }" />
    <SelectionBar />
    <div class="views" :aria-busy="selection.loading">
      <RowsViews v-if="run.kind === 'rows'" />
      <AnswerViews v-else-if="dataset.table_qa" />
      <SqlViews v-else />
    </div>
    <InstancePanel v-if="question >= 0" :index="question" />
  </RunPage>
</template>

<style scoped>
.views {
  /* From three lines in a short window to eight in a tall one. */
  --ranking-height: clamp(100px, 30% - 78px, 220px);

  display: grid;
  flex: 1 0 0;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-width: 1180px;
  min-height: 560px;
  padding: 0 8px 8px;
}

/* Only a wait long enough to notice shows. */
.views[aria-busy="true"] {
  opacity: 0.6;
  transition: opacity 0.15s 0.25s;
}
</style>
