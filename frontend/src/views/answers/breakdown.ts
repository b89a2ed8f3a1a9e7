import { sort } from "d3-array";

import type { Share } from "@/api/types";
import type { FacetValue } from "@/selection/facets";
import { tallyBy, type Tally } from "@/selection/score";
import type { Rows, Table } from "@/selection/table";

/** DataBench's Tables 5 and 6, and then the tables for a dataset that says too little for those. */
export const BREAKDOWN_FACETS = [
  "answer-type",
  "column-count",
  "claimed-columns",
  "column-type",
  "domain",
  "database",
];

const MOST_LINES = 50;

export interface Line extends FacetValue {
  tally: Tally;
  formatErrors: Share;
}

/** The values that the whole run has, in an order that filtering does not change. */
export function linesOf(table: Table, key: string, rows: Rows): Line[] {
  const facet = table.facets[key];
  const inRun = tallyBy(facet, table.correct, table.rows);
  const tallies = tallyBy(facet, table.correct, rows);
  const errors = tallyBy(facet, table.formatErrors, rows);
  const present = [...facet.values.keys()].filter((i) => inRun[i].total > 0);
  return (facet.ordered ? present : sort(present, (i) => -inRun[i].scored))
    .slice(0, MOST_LINES)
    .map((i) => ({ ...facet.values[i], tally: tallies[i], formatErrors: errors[i] }));
}
