import { promiseTimeout } from "@vueuse/core";

import { api } from "@/api/client";
import { recentPromises, useRequest } from "@/api/requests";
import type { Findings } from "@/api/types";
import type { Source } from "@/selection/table";

/** A question that an arrow key passes over is not worth running. */
const DWELL_MS = 80;

const trials = recentPromises<Findings>(100);

/** The results of a question's stored queries. */
export function useStoredTrial({ run, rules }: Source, index: number, isOpen: () => boolean) {
  return useRequest([], async () => {
    await promiseTimeout(DWELL_MS);
    return isOpen() ? trials(`${run} ${rules} ${index}`, () => api.trial(run, index, { rules })) : undefined;
  });
}
