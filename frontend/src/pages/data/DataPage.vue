<script setup lang="ts">
import { computed, shallowRef, useTemplateRef } from "vue";

import { useLibrary } from "@/api/library";
import type { DatasetInfo } from "@/api/types";
import JobList from "@/components/JobList.vue";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";

import DatasetCard from "./DatasetCard.vue";
import DropZone from "./DropZone.vue";
import RunModelDialog from "./RunModelDialog.vue";
import { useUpload } from "./upload";
import UploadForms from "./UploadForms.vue";

const library = useLibrary();
const upload = useUpload();
const asked = shallowRef<DatasetInfo>();
const dropZone = useTemplateRef("dropZone");

// A finished map needs no attention.
const jobs = computed(() => library.jobs.filter(({ kind, state }) => kind !== "map" || state !== "done"));

function addRuns(dataset: string): void {
  [upload.target, upload.purpose] = [dataset, undefined];
  dropZone.value?.chooseFiles();
}
</script>

<template>
  <main>
    <div class="column">
      <h1 class="unseen">Data</h1>
      <h2>Import or generate</h2>
      <DropZone ref="dropZone" />
      <UploadForms v-if="upload.id && upload.batches" :id="upload.id" />

      <template v-if="jobs.length">
        <h2>Jobs</h2>
        <div class="card jobs"><JobList :jobs="jobs" /></div>
      </template>

      <h2>Datasets</h2>
      <StateMessage
        v-if="!library.datasets"
        v-bind="waitingOn({ error: library.error, retry: library.refresh })"
      />
      <StateMessage
        v-else-if="!library.datasets.length"
        class="card"
        text="Nothing is imported yet. Drop your files above."
      />
      <DatasetCard
        v-for="dataset in library.datasets"
        :key="dataset.id"
        :dataset="dataset"
        @add-runs="addRuns(dataset.name)"
        @run-model="asked = dataset"
      />
      <RunModelDialog v-if="asked" :dataset="asked" @close="asked = undefined" />
    </div>
  </main>
</template>

<style scoped>
main {
  position: relative;
  overflow-y: auto;
}

.column {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  max-width: 1040px;
  margin: 0 auto;
  padding: 4px 20px 48px;
}

h2 {
  margin-top: 16px;
  font-size: 15px;
}

.jobs {
  max-height: 260px;
  overflow-y: auto;
}
</style>
