<script setup lang="ts">
import { X } from "@lucide/vue";

import { api } from "@/api/client";
import { isActive, useLibrary } from "@/api/library";
import { useAction } from "@/api/requests";
import type { JobInfo } from "@/api/types";

import IconButton from "./IconButton.vue";
import { describeProgress } from "./jobs";

const KINDS: Record<JobInfo["kind"], string> = {
  import: "Import",
  checklist: "Generate checklist",
  map: "Question map for",
  model: "Run a model on",
  verify: "Verify",
  rescore: "Re-score",
};

defineProps<{ jobs: JobInfo[] }>();

const library = useLibrary();
const action = useAction();
const send = (request: Promise<unknown>) => action.run(() => library.change(request));

/** Where to see what it stored. A model's job that fails may still have stored a partial run. */
function link(job: JobInfo) {
  const dataset = library.datasets?.find(({ name }) => name === job.dataset);
  const run = dataset?.runs.find(({ name }) => name === job.run);
  const stored = job.run ? run : job.kind === "import" && job.state === "done" && dataset;
  return stored ? { name: "Explore", query: { dataset: dataset?.id, run: run?.id } } : "";
}
</script>

<template>
  <p v-if="action.error" class="problem" role="alert">{{ action.error }}</p>
  <ul v-if="jobs.length" aria-label="Jobs">
    <li v-for="job in jobs" :key="job.id">
      <div class="row">
        <div class="what">
          <p>
            {{ KINDS[job.kind] }} <strong>{{ job.dataset }}</strong>
            <span v-if="job.run" class="muted"> · {{ job.run }}</span>
          </p>
          <p class="muted small figures">{{ describeProgress(job) }}</p>
        </div>
        <button v-if="isActive(job)" class="button" @click="send(api.steerJob(job.id, 'cancel'))">
          Cancel
        </button>
        <template v-else>
          <button v-if="job.state !== 'done'" class="button" @click="send(api.steerJob(job.id, 'retry'))">
            Retry
          </button>
          <RouterLink v-if="link(job)" class="button" :to="link(job)">Open</RouterLink>
          <IconButton :icon="X" label="Dismiss" @click="send(api.delete('jobs', job.id))" />
        </template>
      </div>
      <progress v-if="isActive(job)" :value="job.total ? job.done / job.total : 0" aria-label="Progress" />
      <p v-if="job.error" class="problem small">{{ job.error }}</p>
      <p v-for="note in job.notes" :key="note" class="muted small">{{ note }}</p>
    </li>
  </ul>
  <p v-else class="muted none">No jobs. Imports, models and question maps show their progress here.</p>
</template>

<style scoped>
li,
.none {
  display: grid;
  gap: 6px;
  padding: 10px 14px;
}

li + li {
  border-top: 1px solid var(--border);
}

.what {
  flex: 1;
  overflow-wrap: anywhere;
}
</style>
