import { promiseTimeout } from "@vueuse/core";
import { onUnmounted } from "vue";

import { api } from "@/api/client";
import { recentPromises, useRequest } from "@/api/requests";
import type { Findings } from "@/api/types";
import type { Source } from "@/selection/table";

/** A question that an arrow key passes over is not worth running. */
const DWELL_MS = 80;

const trials = recentPromises<Findings>(100);

/** The results of a question's stored queries, on its database or on its counterexample. */
export function useStoredTrial(source: () => Source, index: number, counterexample = false) {
  let open = true;
  onUnmounted(() => (open = false));
  return useRequest([() => source().revision], async (revision) => {
    const { run, rules } = source();
    await promiseTimeout(DWELL_MS);
    const key = `${run} ${revision} ${rules} ${index} ${counterexample}`;
    return open ? trials(key, () => api.trial(run, index, { rules, counterexample })) : undefined;
  });
}
