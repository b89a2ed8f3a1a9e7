/** One run under one rule set, as columns. Views take row indexes into it, never filtered copies. */

import type { Part, QuestionColumns, Rules, RunColumns } from "@/api/types";
import { METRICS } from "@/wording";

import { answerFacets, formatErrors } from "./answers";
import { buildFacets, type Facet } from "./facets";
import { shareSequences, type Sequences } from "./sequences";

/** Question indexes. */
export type Rows = Uint32Array;

/** A metric of 1. They are kept in thousandths, so that ranges and sums are exact. */
export const WHOLE = 1000;

export const SIDES = ["prediction", "gold"] as const;
export type Side = (typeof SIDES)[number];

export interface Source {
  dataset: string;
  /** The dataset's. Ids outlast verification and re-scoring, so whatever is cached by id goes by this too. */
  revision: string;
  run: string;
  rules: Rules;
}

export interface Table extends Source {
  /** The dataset's number of questions, which is the length of every column. */
  size: number;
  /** The questions that the run has a prediction for. */
  rows: Rows;
  /** 1, 0, or -1 where there is no verdict. */
  correct: Int8Array;
  exactMatch: Int8Array;
  /** By name, from 0 to `WHOLE`; negative where one does not apply, or is newer than the run. */
  metrics: Record<string, Int16Array>;
  formatErrors: Int8Array;
  tableQa: boolean;
  partNames: Part[];
  /** Bit i is set where `partNames[i]` differs; -1 where a query cannot be parsed. */
  parts: Int32Array;
  leftovers: Record<Side, Sequences>;
  facets: Record<string, Facet>;
}

export function keepRows(rows: Rows, keep: (row: number) => boolean): Rows {
  const kept = new Uint32Array(rows.length);
  let length = 0;
  for (let i = 0; i < rows.length; i++) if (keep(rows[i])) kept[length++] = rows[i];
  return kept.subarray(0, length);
}

const inThousandths = (values: number[]) => new Int16Array(values.map((value) => Math.round(value * WHOLE)));

export function buildTable(source: Source, questions: QuestionColumns, run: RunColumns): Table {
  const size = run.correct.length;
  const everyRow = new Uint32Array(size).map((_, row) => row);
  return {
    ...source,
    size,
    rows: keepRows(everyRow, (row) => run.status.codes[row] >= 0),
    correct: new Int8Array(run.correct),
    exactMatch: new Int8Array(run.exact_match),
    metrics: Object.fromEntries(
      Object.keys(METRICS).map((name) => [
        name,
        name in run.metrics ? inThousandths(run.metrics[name]) : new Int16Array(size).fill(-WHOLE),
      ]),
    ),
    formatErrors: formatErrors(run),
    tableQa: run.table_qa !== null,
    partNames: run.part_names,
    parts: new Int32Array(run.parts),
    leftovers: {
      prediction: shareSequences(run.only_in_prediction, run.vocabulary),
      gold: shareSequences(run.only_in_gold, run.vocabulary),
    },
    facets: Object.fromEntries(
      [...buildFacets(questions, run), ...answerFacets(questions, run)].map((facet) => [facet.key, facet]),
    ),
  };
}
