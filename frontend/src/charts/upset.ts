/** What an UpSet plot draws: sets of failures, and how many fall in each combination of them. */

import type { Term } from "@/wording";

export interface UpsetSet extends Term {
  name: string;
  total: number;
}

export interface Combination {
  sets: UpsetSet[];
  total: number;
  /** The parts that its bar is stacked from. */
  byLevel: number[];
}

export interface Upset {
  sets: UpsetSet[];
  /** The commonest first. */
  combinations: Combination[];
}

/** `only` asks for these sets and no others; `with`, for these at least. */
export type Match = "only" | "with";
