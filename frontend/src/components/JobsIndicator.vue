<script setup lang="ts">
import { Activity, LoaderCircle, TriangleAlert } from "@lucide/vue";
import { computed } from "vue";

import { isActive, useLibrary } from "@/api/library";
import { plural } from "@/format";

import JobList from "./JobList.vue";
import PopoverPanel from "./PopoverPanel.vue";

const library = useLibrary();

const status = computed(() => {
  const active = library.jobs.filter(isActive).length;
  const failed = library.jobs.filter(({ state }) => state === "failed").length;
  if (library.error) return { icon: TriangleAlert, text: "Not connected", kind: "alarm" };
  if (active) return { icon: LoaderCircle, text: `${plural(active, "job")} running`, kind: "spin" };
  if (failed) return { icon: TriangleAlert, text: `${plural(failed, "job")} failed`, kind: "alarm" };
  return { icon: Activity, text: "Jobs", kind: "" };
});
</script>

<template>
  <PopoverPanel>
    <template #trigger>
      <button class="button quiet">
        <component :is="status.icon" :class="status.kind" />{{ status.text }}
      </button>
    </template>
    <div class="jobs">
      <p v-if="library.error" class="problem">{{ library.error }}</p>
      <JobList v-else :jobs="library.jobs" />
    </div>
  </PopoverPanel>
</template>

<style scoped>
.jobs {
  width: 400px;
  max-height: 70vh;
  overflow-y: auto;
}

.alarm {
  color: var(--wrong-text);
}
</style>
