/** The order of runs, and which two to compare when the address names none. */

import { sort } from "d3-array";

import type { DatasetInfo, Rules, RunInfo, Share } from "@/api/types";

export interface RankedRun extends RunInfo {
  accuracy: Share;
  lucky: number | null;
  unverified: number | null;
  /** Equal scores share one. A partial run has none, since its score is over other questions. */
  rank?: number;
}

export interface Pair {
  baseline: RankedRun;
  candidate: RankedRun;
}

const shareOf = ({ accuracy }: RankedRun) => accuracy.right / (accuracy.scored || 1);

/** Only those that were scored under these rules. */
export function rankRuns(dataset: DatasetInfo, rules: Rules): RankedRun[] {
  const isPartial = (run: RunInfo) => run.predictions < dataset.questions;
  const scored = dataset.runs.flatMap((run): RankedRun[] =>
    run.scores
      .filter((score) => score.rules === rules)
      .map(({ execution, lucky, unverified }) => ({ ...run, accuracy: execution, lucky, unverified })),
  );
  const runs = sort(scored, (a, b) => Number(isPartial(a)) - Number(isPartial(b)) || shareOf(b) - shareOf(a));
  return runs.map((run) =>
    isPartial(run) ? run : { ...run, rank: 1 + runs.findIndex((other) => shareOf(other) === shareOf(run)) },
  );
}

/** The run on show against the best of the others, with the one imported first as the baseline. */
export function defaultPair(dataset: DatasetInfo, ranked: RankedRun[], shown: string): Pair | undefined {
  const pair = [ranked.find(({ id }) => id === shown), ranked.find(({ id }) => id !== shown)];
  const [baseline, candidate] = dataset.runs.flatMap(({ id }) => pair.find((run) => run?.id === id) ?? []);
  return candidate && { baseline, candidate };
}
