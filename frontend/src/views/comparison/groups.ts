/** Leftover tokens grouped by their first token, and folded to the room there is. */

import { greatest, range } from "d3-array";

import { commonestFirst, countCodes } from "@/selection/counts";
import type { Sequences } from "@/selection/sequences";
import type { Rows } from "@/selection/table";

import { ANY, leadsOf, patternsOf, startingWith, type Named } from "./patterns";

export interface Group extends Named {
  /** Its first token. */
  label: string;
  count: number;
  /** Commonest first. */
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
  leftovers: Sequences;
}

export function groupByFirstToken(leftovers: Sequences, rows: Rows): Grouping {
  const counts = countCodes(leftovers.ofRow, leftovers.count, rows);
  const { labels, ofSequence } = leadsOf(leftovers);
  const sizes = new Uint32Array(labels.length);
  const members = new Array<number[]>(labels.length);
  for (const sequence of commonestFirst(counts)) {
    sizes[ofSequence[sequence]] += counts[sequence];
    (members[ofSequence[sequence]] ??= []).push(sequence);
  }
  const groups = Array.from(commonestFirst(sizes), (lead) => {
    const label = labels[lead];
    return {
      label,
      pattern: startingWith(label),
      under: [ANY],
      count: sizes[lead],
      sequences: members[lead],
    };
  });
  return { groups, counts, leftovers };
}

/** At most `most` groups: the last holds the long tail. */
export function foldTail(groups: Group[], most: number): Group[] {
  if (groups.length <= most) return groups;
  const other: Group = { label: "other", pattern: ANY, under: [], count: 0, sequences: [] };
  for (const { count, sequences } of groups.slice(most - 1)) {
    other.count += count;
    for (const sequence of sequences) other.sequences.push(sequence);
  }
  return [...groups.slice(0, most - 1), other];
}

export function ticksOf(group: Group, most: number, { counts, leftovers }: Grouping): Tick[] {
  const { pattern, under, sequences } = group;
  const alone = pattern === ANY ? 0 : sequences.length <= most ? sequences.length : most - 1;
  const ticks = sequences.slice(0, alone).map((sequence) => ({
    ...patternsOf(leftovers, sequence),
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
