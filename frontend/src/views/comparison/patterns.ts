/**
 * A pattern names leftover tokens: "on id" is exactly those two, "on …" is any that start with on,
 * and "…" is any at all. A clause says "is" or "not" of some patterns, and the most exact one decides.
 * So it selects the same questions however much of the long tail a screen has room for.
 */

import { listBriefly, maskOf, type Filter } from "@/selection/filter";
import type { Side } from "@/selection/table";

export const ANY = "…";
export const NOTHING = "(nothing)";

export const exactly = (tokens: string[]): string => (tokens.length ? tokens.join(" ") : NOTHING);

/** What names its group: the first token or, since values seldom repeat, the kind of value. */
export function leadOf([first = NOTHING]: string[]): string {
  if (first.startsWith("'")) return "<string>";
  return /^[\d.]+$/.test(first) ? "<number>" : first;
}

export const startingWith = (lead: string): string => (lead === NOTHING ? lead : `${lead} ${ANY}`);

/** A line or band of the chart. It holds what its pattern names, less what a more exact one on show does. */
export interface Named {
  pattern: string;
  /** The wider patterns that it also falls under, the most exact first. */
  under: string[];
}

export function patternsOf(tokens: string[]): Named {
  return { pattern: exactly(tokens), under: tokens.length ? [startingWith(leadOf(tokens)), ANY] : [ANY] };
}

export function writeClause(shown: Named[], chosen: Named[]): string[] {
  const wanted = chosen.map(({ pattern }) => pattern);
  const excepted = shown.filter(
    ({ pattern, under }) => !wanted.includes(pattern) && under.some((wide) => wanted.includes(wide)),
  );
  return [...wanted.map((pattern) => `is ${pattern}`), ...excepted.map(({ pattern }) => `not ${pattern}`)];
}

export function readClause(clause: string[]): (named: Named) => boolean {
  const said = new Map(clause.map((value) => [value.slice(value.indexOf(" ") + 1), value.startsWith("is ")]));
  return ({ pattern, under }) =>
    [pattern, ...under].map((own) => said.get(own)).find((verdict) => verdict !== undefined) ?? false;
}

export const patternKey = (side: Side): string => `only-in-${side}`;

export function patternFilter(side: Side): Filter {
  return {
    key: patternKey(side),
    title: `Only in ${side}`,
    describe(clause) {
      const wanted = clause
        .filter((value) => value.startsWith("is "))
        .map((value) => value.slice("is ".length));
      return listBriefly(wanted.map((pattern) => (pattern === ANY ? "other" : pattern)));
    },
    mask(clause, table) {
      const { ofRow, tokens } = table.leftovers[side];
      const { prediction, gold } = table.leftovers;
      const matches = readClause(clause);
      const wanted = tokens.map((own) => matches(patternsOf(own)));
      // Questions with nothing left on either side are not in the chart.
      return maskOf(table, (row) => wanted[ofRow[row]] && prediction.ofRow[row] + gold.ofRow[row] > 0);
    },
  };
}
