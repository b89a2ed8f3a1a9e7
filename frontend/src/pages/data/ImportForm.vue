<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed, ref, shallowRef, watch } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { useAction, useRequest } from "@/api/requests";
import type { ImportPreview, ImportRequest } from "@/api/types";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";

import ImportFindings from "./ImportFindings.vue";
import ImportOptions, { type Options } from "./ImportOptions.vue";
import { useUpload } from "./upload";

const { id } = defineProps<{ id: string }>();
const emit = defineEmits<{ previewed: [preview?: ImportPreview] }>();

const library = useLibrary();
const upload = useUpload();
const typedName = ref("");
const options = shallowRef<Options>({
  replace: false,
  subset: false,
  lite: false,
  columns: {},
  timeout: 30,
  keep_distinct: false,
  plug_values: false,
  dialect: null,
});

const request = computed(() => ({ upload: id, name: upload.target || typedName.value, ...options.value }));
const preview = useRequest<[ImportRequest, number], ImportPreview>(
  [() => request.value, () => upload.batches],
  api.previewImport,
);
watch(
  () => preview.reply,
  (reply) => emit("previewed", reply),
);
const name = computed(() => request.value.name || preview.reply?.suggested_name || "");
const starting = useAction();
const problem = computed(() => starting.error || preview.reply?.problem);

const blocked = computed(
  () =>
    !name.value ||
    starting.busy ||
    Boolean(upload.sending) ||
    (!preview.loading && Boolean(preview.reply?.problem)),
);
const start = () =>
  starting.run(() =>
    upload.handOver(async () => {
      const chosen = { ...request.value, name: name.value };
      // The preview on show may be older than the last change to a field.
      const { problem: refusal } = preview.loading ? await api.previewImport(chosen) : (preview.reply ?? {});
      if (!refusal) await library.change(api.startImport(chosen));
      return !refusal;
    }),
  );
</script>

<template>
  <form class="card" aria-label="Import" :aria-busy="preview.loading" @submit.prevent="start">
    <div class="half">
      <h3>What was recognised</h3>
      <ImportFindings v-if="preview.reply" :preview="preview.reply" />
      <StateMessage v-else v-bind="waitingOn(preview, 'Reading the files…')" />
    </div>
    <div class="half options">
      <label v-if="library.datasets?.length" class="field">
        Import into
        <select v-model="upload.target" class="input">
          <option value="">A new dataset</option>
          <option v-for="dataset in library.datasets" :key="dataset.id">{{ dataset.name }}</option>
        </select>
      </label>
      <label v-if="!upload.target" class="field">
        Name
        <input
          v-model.lazy.trim="typedName"
          class="input"
          :placeholder="preview.reply?.suggested_name ?? ''"
        />
      </label>
      <ImportOptions v-model="options" :preview="preview.reply" :to-stored="Boolean(upload.target)" />
      <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
      <slot />
      <div class="row actions">
        <LoaderCircle v-if="preview.loading" class="spin muted" />
        <button type="button" class="button push" @click="upload.discard">Discard</button>
        <button class="button primary" :disabled="blocked">
          {{ preview.reply?.adds_to_stored ? "Add runs" : "Import" }}
        </button>
      </div>
    </div>
  </form>
</template>

<style scoped>
form {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 370px;
}

.half {
  display: flex;
  flex-direction: column;
  gap: 12px;
  padding: 14px 16px;
}

.options {
  border-left: 1px solid var(--border);
}

.actions {
  margin-top: auto;
}
</style>
