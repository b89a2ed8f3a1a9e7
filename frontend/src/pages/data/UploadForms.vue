<script setup lang="ts">
import { computed, shallowRef } from "vue";

import type { ImportPreview } from "@/api/types";

import ChecklistForm from "./generate/ChecklistForm.vue";
import ImportForm from "./ImportForm.vue";
import { useUpload } from "./upload";

/** Dropped files are imported, unless they are tables with neither questions nor predictions. */
defineProps<{ id: string }>();

const upload = useUpload();
const preview = shallowRef<ImportPreview>();

const onlyTables = computed(
  () =>
    preview.value?.has_tables &&
    !upload.target &&
    !preview.value.files.some(({ role }) => role === "dataset" || role === "predictions"),
);
const generating = computed(() => (upload.purpose ? upload.purpose === "checklist" : onlyTables.value));
</script>

<template>
  <!-- While hidden it still previews, so that questions dropped after their database bring it back. -->
  <ImportForm
    v-if="upload.purpose !== 'checklist'"
    v-show="!generating"
    :id="id"
    @previewed="preview = $event"
  >
    <p v-if="preview?.has_tables && preview.problem" class="row muted">
      Your own data?
      <button type="button" class="button" @click="upload.purpose = 'checklist'">
        Generate a checklist instead
      </button>
    </p>
  </ImportForm>
  <ChecklistForm v-if="generating" :id="id" />
</template>
