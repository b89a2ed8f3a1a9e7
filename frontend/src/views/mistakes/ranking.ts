import { sort } from "d3-array";
import { computed } from "vue";

import type { FacetValue } from "@/selection/facets";
import { tallyBy } from "@/selection/score";
import { useSelection } from "@/selection/selection";

export interface Ranked {
  value: FacetValue;
  failures: number;
  chosen: boolean;
}

/** The values of a facet that only failures have, the commonest under the other filters first. */
export function useRanking(key: "mistake" | "pair") {
  const selection = useSelection();
  const clause = selection.clause(key);
  const rows = selection.rowsExcept(key);
  const ranking = computed<Ranked[]>(() => {
    if (!selection.table) return [];
    const { facets, correct } = selection.table;
    const tallies = tallyBy(facets[key], correct, rows.value);
    const counted = facets[key].values.map((value, i) => ({
      value,
      failures: tallies[i].total,
      chosen: clause.value.includes(value.name),
    }));
    return sort(
      counted.filter(({ failures, chosen }) => failures || chosen),
      ({ failures }) => -failures,
    );
  });
  return { rows, ranking };
}
