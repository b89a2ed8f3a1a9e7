/** Leftover tokens grouped by their first token, and folded to the room there is. */

import { greatest, range, sort } from "d3-array";

import type { Rows, Sequences } from "@/selection/table";

import { ANY, leadOf, patternsOf, startingWith, type Named } from "./patterns";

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
  const groups = new Map<string, Group>();
  for (const sequence of present.sort((a, b) => counts[b] - counts[a])) {
    const label = leadOf(tokens[sequence]);
    let group = groups.get(label);
    if (!group) {
      group = { label, pattern: startingWith(label), under: [ANY], count: 0, sequences: [] };
      groups.set(label, group);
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
  const ticks = sequences.slice(0, alone).map((sequence) => ({
    ...patternsOf(tokens[sequence]),
    count: counts[sequence],
    sequences: [sequence],
    folded: false,
  }));
  if (alone === sequences.length) return ticks;
  const count = ticks.reduce((rest, tick) => rest - tick.count, group.count);
  return [...ticks, { pattern, under, count, sequences: sequences.slice(alone), folded: true }];
}

/** Shares lines of text among groups. Each goes to the largest group or sequence that is still folded away. */
export function shareLines({ groups, counts }: Grouping, lines: number): { group: Group; lines: number }[] {
  // The lines of each group that has left the tail; one more line is the tail's own.
  const shares: number[] = [];
  const nextSequence = (i: number) =>
    shares[i] < groups[i].sequences.length ? counts[groups[i].sequences[shares[i] - 1]] : 0;
  for (let spare = lines - 1; spare > 0; spare--) {
    const best = greatest(range(shares.length), nextSequence);
    const nextGroup = groups.at(shares.length)?.count ?? 0;
    if (best !== undefined && nextSequence(best) > nextGroup) shares[best]++;
    else if (nextGroup) shares.push(1);
  }
  return foldTail(groups, shares.length + 1).map((group, i) => ({ group, lines: shares.at(i) ?? 1 }));
}
