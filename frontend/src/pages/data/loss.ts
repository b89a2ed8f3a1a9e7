/** What a deletion takes with it, the user's own work above all. */

import { sum } from "d3-array";

import type { DatasetInfo, RunInfo } from "@/api/types";
import { plural } from "@/format";

function withOwnWork(what: string, annotated: number, selections = 0, decisions = 0): string {
  const own = [
    annotated && `verdicts, tags and notes on ${plural(annotated, "result")}`,
    selections && plural(selections, "saved selection"),
    decisions && plural(decisions, "review decision"),
  ].filter(Boolean);
  return own.length ? `${what}, with your ${own.join(" and ")},` : what;
}

export const runLoss = (run: RunInfo) => withOwnWork("the run and its results", run.annotations);

export const datasetLoss = ({ runs, saved_selections, review }: DatasetInfo) =>
  withOwnWork(
    `the dataset and its ${plural(runs.length, "run")}`,
    sum(runs, (run) => run.annotations),
    saved_selections,
    review.decisions,
  );
