import { useDebounceFn, useEventListener, useLocalStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { ref, shallowReactive, watch } from "vue";

import { api } from "./client";
import { useLibrary } from "./library";
import { recentPromises } from "./requests";
import type { Annotation, AnnotationChange, DatasetInfo, RunInfo } from "./types";

/** A run's, by question index. */
export type Annotations = Map<number, Annotation>;

interface Unsent {
  dataset: string;
  run: string;
  lineage: string;
  index: number;
  change: AnnotationChange;
}

const PAUSE_MS = 400;
const RETRY_MS = 3000;

/** The user's own verdicts, tags and notes. A change stays in the browser's storage until the server has it. */
export const useAnnotations = defineStore("annotations", () => {
  const library = useLibrary();
  const unsent = useLocalStorage<Record<string, Unsent>>("sqlsight-unsent", {}, { flush: "sync" });
  const error = ref("");
  /** Rises whenever what is stored may have changed. */
  const revision = ref(0);
  const lists = recentPromises<Annotations>(4);
  let visit = 0;
  let sending = false;

  const of = (run: string) =>
    lists(`${run} ${visit}`, async () =>
      shallowReactive(new Map((await api.annotations(run)).map((own) => [own.index, own]))),
    );

  function reload(): void {
    visit++;
    revision.value++;
  }

  // Another tab may have changed them, and a corrected gold outdates a verdict.
  useEventListener("focus", reload);
  watch(
    () => library.datasets?.map((dataset) => dataset.revision).join(),
    (_, before) => before && reload(),
  );

  async function deliver({ dataset, run, lineage, index, change }: Unsent): Promise<void> {
    const heirIn = (datasets: DatasetInfo[] = []) =>
      datasets.find(({ id }) => id === dataset)?.runs.find((each) => each.lineage === lineage)?.id;
    // A change is given up only when a fresh list shows that its run is gone.
    const heir = heirIn(library.datasets) ?? heirIn(await api.datasets());
    // The run may have been replaced meanwhile, and its new prediction has not been judged.
    const kept = heir === run ? change : { tags: change.tags, note: change.note };
    if (!heir || Object.values(kept).every((value) => value === undefined)) return;
    const saved = await api.annotate(heir, index, kept);
    (await of(heir)).set(index, saved);
    revision.value++;
  }

  async function send(): Promise<void> {
    if (sending || !library.datasets || !Object.keys(unsent.value).length) return;
    sending = true;
    let failure = "";
    for (const [key, entry] of Object.entries(unsent.value)) {
      const sent = JSON.stringify(entry);
      try {
        await deliver(JSON.parse(sent));
        if (JSON.stringify(unsent.value[key]) === sent) Reflect.deleteProperty(unsent.value, key);
      } catch (problem) {
        failure = (problem as Error).message;
      }
    }
    [sending, error.value] = [false, failure];
    setTimeout(send, failure ? RETRY_MS : PAUSE_MS);
    if (!failure) await library.refresh();
  }

  const sendSoon = useDebounceFn(send, PAUSE_MS, { maxWait: RETRY_MS });
  watch(() => library.datasets !== undefined, send, { immediate: true });

  const waiting = (run: RunInfo, index: number): AnnotationChange | undefined =>
    unsent.value[`${run.id} ${index}`]?.change;

  function edit(dataset: string, run: RunInfo, index: number, more: AnnotationChange): void {
    const change = { ...waiting(run, index), ...more };
    unsent.value[`${run.id} ${index}`] = { dataset, run: run.id, lineage: run.lineage, index, change };
    void ("note" in more ? sendSoon() : send());
  }

  return { revision, error, of, waiting, edit };
});
