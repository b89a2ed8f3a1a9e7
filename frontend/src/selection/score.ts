import type { Share } from "@/api/types";

import { countVerdicts } from "./counts";
import type { Facet } from "./facets";
import { remember } from "./remember";
import type { Rows } from "./table";

export interface Tally extends Share {
  /** With the rows that have no verdict. */
  total: number;
}

export interface Axis {
  /** For each row. */
  codes: Uint32Array;
  /** For each code; all are below `size`. */
  places: Uint16Array;
  size: number;
}

export const emptyTally = (): Tally => ({ total: 0, scored: 0, right: 0 });

export function addVerdict(tally: Tally, verdict: number): void {
  tally.total++;
  if (verdict >= 0) tally.scored++;
  if (verdict > 0) tally.right++;
}

export function addTally(tally: Tally, more: Tally): Tally {
  tally.total += more.total;
  tally.scored += more.scored;
  tally.right += more.right;
  return tally;
}

/** From the counts of verdicts -1, 0 and 1, which start at `at`. */
const tallyAt = (counts: Uint32Array, at: number): Tally => ({
  total: counts[at] + counts[at + 1] + counts[at + 2],
  scored: counts[at + 1] + counts[at + 2],
  right: counts[at + 2],
});

export const tally = remember((verdicts: Int8Array, rows: Rows): Readonly<Tally> => {
  const counts = new Uint32Array(3);
  for (let i = 0; i < rows.length; i++) counts[verdicts[rows[i]] + 1]++;
  return tallyAt(counts, 0);
});

/** One tally for each of the facet's values. Several views ask for the same ones. */
export const tallyBy = remember(
  ({ codes, members, values }: Facet, verdicts: Int8Array, rows: Rows): readonly Tally[] => {
    const counts = countVerdicts(codes, members.length, verdicts, rows);
    const byValue = values.map(emptyTally);
    members.forEach((own, code) => {
      for (const value of own) addTally(byValue[value], tallyAt(counts, 3 * code));
    });
    return byValue;
  },
);

/** A tally for each cell of a grid, line by line. A row's line and column follow from its codes on two axes. */
export function tallyGrid([lines, columns]: Axis[], verdicts: Int8Array, rows: Rows): Tally[] {
  const counts = new Uint32Array(3 * lines.size * columns.size);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const cell = lines.places[lines.codes[row]] * columns.size + columns.places[columns.codes[row]];
    counts[3 * cell + verdicts[row] + 1]++;
  }
  return Array.from({ length: counts.length / 3 }, (_, cell) => tallyAt(counts, 3 * cell));
}

/** The same rows with the failures first, and how many those are. */
export const failuresFirst = remember((verdicts: Int8Array, rows: Rows) => {
  const { scored, right } = tally(verdicts, rows);
  const failures = scored - right;
  const order = new Uint32Array(rows.length);
  for (let i = 0, failed = 0, other = failures; i < rows.length; i++) {
    order[verdicts[rows[i]] === 0 ? failed++ : other++] = rows[i];
  }
  return { order, failures };
});

/** The 95% Wilson interval. */
export function wilsonInterval({ right, scored }: Share): [number, number] {
  const z = 1.959964;
  const centre = (right + z ** 2 / 2) / (scored + z ** 2);
  const reach = (z * Math.sqrt((right * (scored - right)) / scored + z ** 2 / 4)) / (scored + z ** 2);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}
