import { useLocalStorage } from "@vueuse/core";
import { computed } from "vue";

import type { Side } from "@/selection/table";

const MOST_DRAFTS = 200;

/** The latest first. */
const drafts = useLocalStorage<[string, string][]>("sqlsight-drafts", [], { flush: "sync" });

/** A query in the editor, which this browser keeps for as long as it differs from the stored one. */
export function useDraft(run: string, index: number, side: Side, stored: string) {
  const key = `${run} ${index} ${side}`;
  return computed({
    get: () => drafts.value.find(([name]) => name === key)?.[1] ?? stored,
    set(sql) {
      const others = drafts.value.filter(([name]) => name !== key).slice(0, MOST_DRAFTS - 1);
      drafts.value = sql === stored ? others : [[key, sql], ...others];
    },
  });
}
