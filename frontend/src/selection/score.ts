import type { Share } from "@/api/types";

import type { Facet } from "./facets";
import type { Rows } from "./table";

export interface Tally extends Share {
  /** With the rows that have no verdict. */
  total: number;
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

export function tally(verdicts: Int8Array, rows: Rows): Tally {
  const sum = emptyTally();
  for (let i = 0; i < rows.length; i++) addVerdict(sum, verdicts[rows[i]]);
  return sum;
}

/** One tally for each of the facet's values. */
export function tallyBy({ codes, members, values }: Facet, verdicts: Int8Array, rows: Rows): Tally[] {
  const byCode = members.map(emptyTally);
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    if (code >= 0) addVerdict(byCode[code], verdicts[rows[i]]);
  }
  const byValue = values.map(emptyTally);
  members.forEach((own, code) => own.forEach((value) => addTally(byValue[value], byCode[code])));
  return byValue;
}

/** The 95% Wilson interval. */
export function wilsonInterval({ right, scored }: Share): [number, number] {
  const z = 1.959964;
  const centre = (right + z ** 2 / 2) / (scored + z ** 2);
  const reach = (z * Math.sqrt((right * (scored - right)) / scored + z ** 2 / 4)) / (scored + z ** 2);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}
