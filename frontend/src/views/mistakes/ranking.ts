import { computed } from "vue";

import { commonestFirst, countCodes } from "@/selection/counts";
import type { FacetValue } from "@/selection/facets";
import { useSelection } from "@/selection/selection";

export interface Ranking {
  values: FacetValue[];
  /** For each of the values. */
  failures: Uint32Array;
  /** Positions in `values`: those that occur, the commonest first, and then any others that are chosen. */
  order: number[];
}

/** The values of a facet that only failures have, ranked under the other filters. */
export function useRanking(key: "mistake" | "pair") {
  const selection = useSelection();
  const clause = selection.clause(key);
  const rows = selection.rowsExcept(key);
  const ranking = computed<Ranking>(() => {
    const { values = [], codes = new Int32Array() } = selection.table?.facets[key] ?? {};
    const failures = countCodes(codes, values.length, rows.value);
    const chosen = clause.value.map((name) => values.findIndex((value) => value.name === name));
    const order = [...commonestFirst(failures), ...chosen.filter((value) => failures[value] === 0)];
    return { values, failures, order };
  });
  return { rows, ranking };
}
