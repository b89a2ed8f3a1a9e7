import { range, sort } from "d3-array";

import type { LegendEntry } from "@/charts/legend";
import type { Facet } from "@/selection/facets";
import type { Tally } from "@/selection/score";

export const COLOUR_FACETS = ["type", "outcome", "hardness", "database"];
export const ANSWER_COLOUR_FACETS = ["answer-type", "outcome", "domain", "database", "type"];
/** These facets' values are design tokens too. */
const OWN_COLOURS = ["outcome", "hardness"];
const CATEGORY_COLOURS = 7;
const REST = "neutral";

export interface Colouring {
  /** The design token for each of the facet's values, and last for rows without one. */
  tokens: string[];
  legend: LegendEntry[];
}

/** Where there are more values than colours, the commonest get one. */
export function colourBy({ values, key }: Facet, tallies: readonly Tally[], rowCount: number): Colouring {
  const all = range(values.length);
  const present = all.filter((value) => tallies[value].total > 0);
  const coloured =
    values.length <= CATEGORY_COLOURS
      ? all
      : sort(present, (value) => -tallies[value].total).slice(0, CATEGORY_COLOURS);
  const tokens = [...values.map(() => REST), REST];
  coloured.forEach((value, rank) => {
    const { name } = values[value];
    if (name !== "unscored") tokens[value] = OWN_COLOURS.includes(key) ? name : `category-${rank}`;
  });
  const listed = coloured.filter((value) => tallies[value].total > 0);
  const legend = listed.map((value): LegendEntry => ({ label: values[value].label, colour: tokens[value] }));
  if (listed.reduce((sum, value) => sum + tallies[value].total, 0) < rowCount) {
    legend.push({ label: listed.length < present.length ? "All others" : "Unknown", colour: REST });
  }
  return { tokens, legend };
}
