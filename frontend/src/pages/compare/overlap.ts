/** Which runs fail together. */

import { sort } from "d3-array";

import type { Combination, Match, Upset, UpsetSet } from "@/charts/upset";
import type { VerdictQuery } from "@/selection/verdicts";

export interface RunVerdicts {
  id: string;
  name: string;
  verdicts: Int8Array;
}

export interface Overlap extends Upset {
  /** The questions that some run has no verdict for. */
  leftOut: number;
}

export function countOverlap(runs: RunVerdicts[]): Overlap {
  const sets = runs.map(({ id, name }): UpsetSet => ({ name: id, label: name, total: 0 }));
  const combinations = new Map<string, Combination>();
  let leftOut = 0;
  for (let row = 0; row < runs[0].verdicts.length; row++) {
    let key = "";
    for (const { verdicts } of runs) key += verdicts[row];
    if (key.includes("-")) leftOut++;
    else if (key.includes("0")) {
      const found = combinations.get(key) ?? {
        sets: sets.filter((_, i) => key[i] === "0"),
        total: 0,
        byLevel: [],
      };
      found.byLevel[0] = ++found.total;
      for (const set of found.sets) set.total++;
      combinations.set(key, found);
    }
  }
  return { sets, combinations: sort(combinations.values(), ({ total }) => -total), leftOut };
}

export function overlapQuery(overlap: Overlap, match: Match, chosen: UpsetSet[]): VerdictQuery {
  const wrong = chosen.map(({ name }) => name);
  const others = overlap.sets.map(({ name }) => name).filter((name) => !wrong.includes(name));
  if (match === "only") return { "wrong-in": wrong, "right-in": others };
  return { "wrong-in": wrong, "scored-in": overlap.leftOut ? others : [] };
}
