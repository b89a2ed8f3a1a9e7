/**
 * A pattern names leftover tokens: "on id" is exactly those two, "on …" is any that start with on,
 * and "…" is any at all. A clause says "is" or "not" of some patterns, and the most exact one decides.
 * So it selects the same questions however much of the long tail a screen has room for.
 */

import { range } from "d3-array";

import { listBriefly, maskOfCodes, type Filter } from "@/selection/filter";
import { remember } from "@/selection/remember";
import { wordsOf, type Sequences } from "@/selection/sequences";
import type { Side } from "@/selection/table";

export const ANY = "…";
export const NOTHING = "(nothing)";

/** What names its group: the first token or, since values seldom repeat, the kind of value. */
function leadOf(first: string): string {
  if (first.startsWith("'")) return "<string>";
  return /^[\d.]+$/.test(first) ? "<number>" : first;
}

/** Every lead once, and the position there of each sequence's. */
export const leadsOf = remember(({ count, starts, tokens, vocabulary }: Sequences) => {
  const positions = new Map<string, number>();
  const ofSequence = new Uint32Array(count).map((_, sequence) => {
    const lead = sequence ? leadOf(vocabulary[tokens[starts[sequence]]]) : NOTHING;
    if (!positions.has(lead)) positions.set(lead, positions.size);
    return positions.get(lead) as number;
  });
  return { labels: [...positions.keys()], ofSequence };
});

export const startingWith = (lead: string): string => (lead === NOTHING ? lead : `${lead} ${ANY}`);

/** A line or band of the chart. It holds what its pattern names, less what a more exact one on show does. */
export interface Named {
  pattern: string;
  /** The wider patterns that it also falls under, the most exact first. */
  under: string[];
}

export function patternsOf(sequences: Sequences, sequence: number): Named {
  if (!sequence) return { pattern: NOTHING, under: [ANY] };
  const words = wordsOf(sequences, sequence);
  return { pattern: words.join(" "), under: [startingWith(leadOf(words[0])), ANY] };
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
    said.get(pattern) ?? said.get(under.find((wide) => said.has(wide)) ?? pattern) ?? false;
}

/** Whether the clause takes each sequence. Only one as long as some pattern is spelled out to see. */
function sequencesIn(clause: string[], sequences: Sequences): boolean[] {
  const { count, starts, tokens, vocabulary } = sequences;
  const { labels, ofSequence } = leadsOf(sequences);
  const matches = readClause(clause);
  const lengths = new Set(clause.map((value) => value.length - value.indexOf(" ") - 1));
  const ofLead = labels.map((lead) => matches({ pattern: startingWith(lead), under: [ANY] }));
  return range(count).map((sequence) => {
    let length = -1;
    for (let i = starts[sequence]; i < starts[sequence + 1]; i++) length += vocabulary[tokens[i]].length + 1;
    return lengths.has(length) ? matches(patternsOf(sequences, sequence)) : ofLead[ofSequence[sequence]];
  });
}

export const patternKey = (side: Side): string => `only-in-${side}`;

export const patternName = (pattern: string): string => (pattern === ANY ? "other" : pattern);

export function patternFilter(side: Side): Filter {
  return {
    key: patternKey(side),
    title: `Only in ${side}`,
    describe(clause) {
      const wanted = clause
        .filter((value) => value.startsWith("is "))
        .map((value) => value.slice("is ".length));
      return listBriefly(wanted.map(patternName));
    },
    mask(clause, { leftovers }) {
      const { prediction, gold } = leftovers;
      const mask = maskOfCodes(leftovers[side].ofRow, sequencesIn(clause, leftovers[side]));
      // Questions with nothing left on either side are not in the chart.
      for (let row = 0; row < mask.length; row++)
        if (prediction.ofRow[row] + gold.ofRow[row] === 0) mask[row] = 0;
      return mask;
    },
  };
}
