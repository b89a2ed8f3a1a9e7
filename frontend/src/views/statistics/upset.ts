/** Which parts of a query differ together, among the failures. */

import { range, sort } from "d3-array";

import type { Part } from "@/api/types";
import type { Combination, Match, Upset, UpsetSet } from "@/charts/upset";
import { listBriefly, maskOf, type Filter } from "@/selection/filter";
import { failuresFirst } from "@/selection/score";
import type { Rows, Table } from "@/selection/table";
import { PARTS, type Term } from "@/wording";

export const SCOPES = ["execution", "exact"] as const;
/** Whose failures are counted. */
export type Scope = (typeof SCOPES)[number];
export const SCOPE_NAMES: Record<Scope, string> = { execution: "Execution", exact: "Exact match" };

const UNPARSED = "unparsed";
const TERMS: Record<string, Term> = {
  ...PARTS,
  [UNPARSED]: {
    label: "cannot be parsed",
    meaning: "One of the queries cannot be parsed, so no parts are compared",
  },
};

const setNames = (table: Table): (Part | typeof UNPARSED)[] => [...table.partNames, UNPARSED];
const verdictsOf = (table: Table, scope: string) => (scope === "exact" ? table.exactMatch : table.correct);
const bitsOf = ({ parts, partNames }: Table, row: number) =>
  parts[row] < 0 ? 1 << partNames.length : parts[row];

/** The levels are those of hardness, and a last for questions that have none. */
export function countCombinations(table: Table, rows: Rows, scope: Scope): Upset {
  const names = setNames(table);
  const { order, failures } = failuresFirst(verdictsOf(table, scope), rows);
  const { codes, values } = table.facets.hardness;
  const counts: (number[] | undefined)[] = new Array(2 ** names.length);
  for (let i = 0; i < failures; i++) {
    const row = order[i];
    const byLevel = (counts[bitsOf(table, row)] ??= new Array<number>(values.length + 1).fill(0));
    byLevel[codes[row] < 0 ? values.length : codes[row]]++;
  }

  const sets = names.map((name): UpsetSet => ({ name, total: 0, ...TERMS[name] }));
  const combinations = range(counts.length).flatMap((bits): Combination[] => {
    const byLevel = counts[bits];
    if (!byLevel) return [];
    const total = byLevel.reduce((sum, count) => sum + count);
    const members = sets.filter((_, bit) => (bits >> bit) & 1);
    for (const set of members) set.total += total;
    return [{ sets: members, total, byLevel }];
  });
  return {
    sets: sets.filter(({ name, total }) => name !== UNPARSED || total > 0),
    combinations: sort(combinations, ({ total }) => -total),
  };
}

export const partsClause = (scope: Scope, match: Match, sets: UpsetSet[]): string[] => [
  scope,
  match,
  ...sets.map(({ name }) => name),
];

export const partsFilter: Filter = {
  key: "parts",
  title: "Fails",
  describe([scope, match, ...names]) {
    const labels = listBriefly(names.map((name) => TERMS[name]?.label ?? name));
    const parts = !names.length ? "no part differs" : match === "only" ? `only ${labels}` : labels;
    return scope === "exact" ? `exact match, ${parts}` : parts;
  },
  mask([scope, match, ...names], table) {
    const verdicts = verdictsOf(table, scope);
    const wanted = setNames(table).reduce(
      (bits, name, bit) => bits | (Number(names.includes(name)) << bit),
      0,
    );
    const looked = match === "only" ? ~0 : wanted;
    return maskOf(table, (row) => verdicts[row] === 0 && (bitsOf(table, row) & looked) === wanted);
  },
};
