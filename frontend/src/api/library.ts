import { useDocumentVisibility, useTimeoutPoll } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, ref, shallowRef, type ShallowRef } from "vue";

import { api } from "./client";
import type { DatasetInfo, JobInfo } from "./types";

export const isActive = (job: JobInfo): boolean => job.state === "queued" || job.state === "running";

/** Nobody asked for these, and once done they show in the scores. */
const isRoutine = ({ kind, state, notes }: JobInfo): boolean =>
  (kind === "verify" || kind === "rescore") && state === "done" && !notes.length;

function setIfChanged<Value>(target: ShallowRef<Value>, value: Value): void {
  if (JSON.stringify(target.value) !== JSON.stringify(value)) target.value = value;
}

/** What is stored, kept fresh: jobs and the command line change it while the page is open. */
export const useLibrary = defineStore("library", () => {
  const datasets = shallowRef<DatasetInfo[]>();
  const jobs = shallowRef<JobInfo[]>([]);
  const error = ref("");
  let [latest, shown] = [0, 0];

  async function refresh(): Promise<void> {
    const turn = ++latest;
    try {
      // Jobs first, so that whatever a finished job stored is in the list.
      const newJobs = await api.jobs();
      const newDatasets = await api.datasets();
      // A later refresh that is still under way must not hide what this one was awaited for.
      if (turn < shown) return;
      shown = turn;
      setIfChanged(
        jobs,
        newJobs.filter((job) => !isRoutine(job)),
      );
      setIfChanged(
        datasets,
        newDatasets.toSorted((a, b) => b.created.localeCompare(a.created)),
      );
      error.value = "";
    } catch (failure) {
      if (turn === latest) error.value = (failure as Error).message;
    }
  }

  const busy = computed(() => jobs.value.some(isActive));
  const visibility = useDocumentVisibility();
  const poll = useTimeoutPoll(
    () => (visibility.value === "visible" || !datasets.value ? refresh() : undefined),
    () => (busy.value ? 600 : 4000),
    { immediateCallback: true },
  );

  /** Makes a change and shows its effect at once. */
  async function change(request: Promise<unknown>): Promise<void> {
    await request;
    await refresh();
    if (!busy.value) return;
    // The wait under way is the long one.
    poll.pause();
    poll.resume();
  }

  return { datasets, jobs, error, refresh, change };
});
