<script setup lang="ts">
import { Upload } from "@lucide/vue";
import { useDropZone } from "@vueuse/core";
import { useTemplateRef } from "vue";

import { bytes } from "@/format";

import { useUpload } from "./upload";

const upload = useUpload();
const zone = useTemplateRef("zone");
const files = useTemplateRef("files");
const folder = useTemplateRef("folder");
// The whole window, since a file dropped beside the zone would make the browser leave the page.
const { isOverDropZone } = useDropZone(document, { onDrop: (_, event) => upload.add(event) });

async function pick(event: Event): Promise<void> {
  await upload.add(event);
  // So that choosing the same file again counts as a change.
  (event.target as HTMLInputElement).value = "";
}

function chooseFiles(): void {
  zone.value?.scrollIntoView({ block: "center" });
  files.value?.click();
}
defineExpose({ chooseFiles });
</script>

<template>
  <div ref="zone" class="zone" :class="{ over: isOverDropZone, slim: upload.batches }">
    <template v-if="upload.sending">
      <p class="truncate path">Sending {{ upload.sending.path }}</p>
      <progress :value="upload.sending.sent" :max="upload.sending.total" aria-label="Upload" />
      <p class="muted figures">{{ bytes(upload.sending.sent) }} of {{ bytes(upload.sending.total) }}</p>
      <button class="button" @click="upload.discard">Cancel</button>
    </template>
    <template v-else>
      <Upload class="muted" />
      <strong>{{
        upload.batches ? "Drop more files to add them" : "Drop files, a folder or a zip here"
      }}</strong>
      <p v-if="!upload.batches" class="muted">
        Questions with gold SQL or answers (Spider, BIRD, SParC, CoSQL, DataBench or your own), their
        databases or tables, and one file of predictions per run. To add runs to a stored dataset, drop just
        the predictions.
      </p>
      <p v-if="!upload.batches" class="muted">
        No questions yet? Drop CSV, Excel, Parquet or SQLite files to generate a checklist.
      </p>
      <div class="row">
        <button class="button" @click="chooseFiles">Choose files</button>
        <button class="button" @click="folder?.click()">Choose a folder</button>
      </div>
    </template>
    <input ref="files" type="file" multiple hidden @change="pick" />
    <input ref="folder" type="file" webkitdirectory hidden @change="pick" />
  </div>
  <p v-if="upload.error" class="problem" role="alert">{{ upload.error }}</p>
</template>

<style scoped>
.zone {
  display: flex;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: 8px;
  min-height: 170px;
  padding: 12px 20px;
  border: 1px dashed var(--border-strong);
  border-radius: 8px;
  background: var(--surface);
  text-align: center;
}

.zone.over {
  border-color: var(--accent);
  background: var(--accent-soft);
}

.zone.slim {
  flex-direction: row;
  min-height: 0;
  gap: 12px;
}

.zone:not(.slim) > svg {
  width: 20px;
  height: 20px;
}

p,
progress {
  max-width: 560px;
}
</style>
