/** Leftover tokens grouped by their first token, and folded to the room there is. */

import { greatest, range, sort } from "d3-array";

import type { Rows, Sequences } from "@/selection/table";

import { ANY, NOTHING, patternsOf, startingWith, type Named } from "./patterns";

export interface Group extends Named {
  /** Its first token. */
  label: string;
  count: number;
  /** Positions in `Sequences.tokens`, commonest first. */
  sequences: number[];
}

/** One place on an axis: a sequence, or those of a group that have no place of their own. */
export interface Tick extends Named {
  count: number;
  sequences: number[];
  /** Whether it stands for more than one sequence. */
  folded: boolean;
}

export interface Grouping {
  /** Largest first. */
  groups: Group[];
  /** How many rows have each sequence. */
  counts: Uint32Array;
  tokens: string[][];
}

export function groupByFirstToken({ ofRow, tokens }: Sequences, rows: Rows): Grouping {
  const counts = new Uint32Array(tokens.length);
  for (let i = 0; i < rows.length; i++) counts[ofRow[rows[i]]]++;
  const present = range(tokens.length).filter((sequence) => counts[sequence] > 0);
  const groups = new Map<string | undefined, Group>();
  for (const sequence of present.sort((a, b) => counts[b] - counts[a])) {
    const first = tokens[sequence].at(0);
    let group = groups.get(first);
    if (!group) {
      const pattern = first === undefined ? NOTHING : startingWith(first);
      groups.set(
        first,
        (group = { label: first ?? NOTHING, pattern, under: [ANY], count: 0, sequences: [] }),
      );
    }
    group.count += counts[sequence];
    group.sequences.push(sequence);
  }
  return { groups: sort(groups.values(), ({ count }) => -count), counts, tokens };
}

/** At most `most` groups: the last holds the long tail. */
export function foldTail(groups: Group[], most: number): Group[] {
  if (groups.length <= most) return groups;
  const tail = groups.slice(most - 1);
  const count = tail.reduce((sum, group) => sum + group.count, 0);
  const other = {
    label: "other",
    pattern: ANY,
    under: [],
    count,
    sequences: tail.flatMap((group) => group.sequences),
  };
  return [...groups.slice(0, most - 1), other];
}

export function ticksOf(group: Group, most: number, { counts, tokens }: Grouping): Tick[] {
  const { pattern, under, sequences } = group;
  const alone = pattern === ANY ? 0 : sequences.length <= most ? sequences.length : most - 1;
  const ticks = sequences
    .slice(0, alone)
    .map((sequence) => ({
      ...patternsOf(tokens[sequence]),
      count: counts[sequence],
      sequences: [sequence],
      folded: false,
    }));
  if (alone === sequences.length) return ticks;
  const count = ticks.reduce((rest, tick) => rest - tick.count, group.count);
  return [...ticks, { pattern, under, count, sequences: sequences.slice(alone), folded: true }];
}

/** Shares lines of text among groups. Each spare line goes to the commonest sequence still folded away. */
export function shareLines({ groups, counts }: Grouping, lines: number): { group: Group; lines: number }[] {
  const distinct = (kept: Group[]) =>
    kept.reduce((sum, group) => sum + (group.pattern === ANY ? 1 : group.sequences.length), 0);
  let most = Math.max(Math.ceil(lines * 0.55), 2);
  while (most < Math.min(lines, groups.length) && distinct(foldTail(groups, most)) < lines) most++;
  const shares = foldTail(groups, most).map((group) => ({ group, lines: 1 }));
  for (let spare = lines - shares.length; spare > 0; spare--) {
    const open = shares.filter(({ group, lines }) => group.pattern !== ANY && lines < group.sequences.length);
    const next = greatest(open, ({ group, lines }) => counts[group.sequences[lines - 1]]);
    if (next) next.lines++;
  }
  return shares;
}
