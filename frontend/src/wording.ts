/** What the dashboard calls each of the API's codes, and what each one means. */

import type {
  AnswerType,
  Component,
  DatasetInfo,
  Flag,
  GoldAction,
  Part,
  Pattern,
  Rules,
  RunInfo,
  Status,
  Usage,
  UserVerdict,
} from "@/api/types";
import { count, percent } from "@/format";

export interface Term {
  label: string;
  meaning?: string;
}

export const RULES: Record<Rules, Term> = {
  standard: { label: "Standard", meaning: "Same rows, in any column order; ties may fall either way" },
  spider: { label: "Spider", meaning: "As Spider's official evaluator scores it, quirks included" },
  bird: { label: "BIRD", meaning: "As BIRD's official evaluator scores it, quirks included" },
  databench: { label: "DataBench", meaning: "As DataBench's official evaluator scores it, quirks included" },
};

export const STATUSES: Record<Status, Term> = {
  ok: { label: "Ran", meaning: "The prediction ran and returned a result." },
  error: { label: "Error", meaning: "The prediction failed to run." },
  format_error: { label: "Format error", meaning: "The prediction is not in the form that was asked for." },
  timeout: { label: "Timed out", meaning: "The prediction was stopped at the time limit." },
  too_large: { label: "Too large", meaning: "The prediction was stopped because its result is too large." },
  refused: { label: "Refused", meaning: "The prediction does more than read, so it was not run." },
  crashed: { label: "Crashed", meaning: "The prediction crashed or exhausted the process that ran it." },
  gold_error: { label: "Gold error", meaning: "The gold query itself fails, so the model is not charged." },
  no_database: { label: "No database", meaning: "The database was not imported, so nothing was run." },
  excluded: { label: "Excluded", meaning: "The question was excluded in review, so no score counts it." },
};

/** For table QA, where a prediction is a typed answer or pandas code. */
export const ANSWER_STATUSES: Record<Status, Term> = {
  ...STATUSES,
  ok: { label: "Well formed", meaning: "The answer is of the type that was asked for." },
  format_error: { label: "Format error", meaning: "The answer is not of its type, or the code raised." },
  too_large: { label: "Too large", meaning: "The code was stopped at the limit of memory or output." },
  refused: { label: "Refused", meaning: "The code reached beyond its table, and the sandbox stopped it." },
  gold_error: { label: "Gold error", meaning: "The gold is not of its type, so the model is not charged." },
  no_database: {
    label: "Table absent",
    meaning: "The table was not imported, so the code was not run and the model is not charged.",
  },
};

export const ANSWER_TYPES: Record<AnswerType, Term> = {
  boolean: { label: "Boolean" },
  category: { label: "Category" },
  number: { label: "Number" },
  "list[category]": { label: "List of categories" },
  "list[number]": { label: "List of numbers" },
};

export const FLAGS: Record<Flag, Required<Term>> = {
  extracted: { label: "SQL extracted", meaning: "The SQL was taken out of a Markdown fence or prose." },
  gold_empty: { label: "Empty gold", meaning: "The gold returns no rows, so a match is weak evidence." },
  gold_tie: { label: "Tie in gold", meaning: "The gold's LIMIT cuts through tied rows." },
  passed_by_tie: { label: "Passed by tie", meaning: "It is right only by another choice among tied rows." },
  lucky_pass: { label: "Lucky pass", meaning: "It is right on this database, but wrong on a generated one." },
  unverified: { label: "Unverified", meaning: "This pass could not be tried on generated databases." },
  extra_columns: { label: "Extra columns", meaning: "It would be right without its extra columns." },
  outside_spider_grammar: {
    label: "Beyond Spider",
    meaning: "Spider's parser cannot read the prediction, so its exact match is false.",
  },
};

export const NO_PROOF = "Finding no counterexample is not a proof that a query is right.";

export const GOLD_ACTIONS: Record<GoldAction, Required<Term>> = {
  keep: { label: "Kept", meaning: "The gold was kept in review." },
  correct: { label: "Corrected", meaning: "The gold was corrected in review." },
  accept: { label: "Alternative", meaning: "An alternative was accepted as also right in review." },
  exclude: { label: "Excluded", meaning: "The question was excluded in review." },
};

export const PATTERNS: Record<Pattern, Term> = {
  schema_confusion: { label: "Schema confusion", meaning: "It mixes up tables, columns or how they join." },
  lexical_comprehension: {
    label: "Comprehension",
    meaning: "Lexical comprehension: it misreads what is asked, such as a condition or an order.",
  },
  speculative_value: { label: "Speculative value", meaning: "It guesses a value, or how one is spelled." },
  sql_irregularity: {
    label: "SQL irregularity",
    meaning: "Its SQL is invalid, or does not do what it seems to.",
  },
};

export const USER_VERDICTS: Record<UserVerdict, Required<Term>> = {
  right: { label: "Right", meaning: "You judge that the prediction answers the question." },
  wrong: { label: "Wrong", meaning: "You judge that the prediction does not answer the question." },
  bad_gold: { label: "Bad gold", meaning: "You judge that the gold does not answer the question." },
  unclear: { label: "Unclear", meaning: "You judge that the question can be read more than one way." },
};

export const PARTS: Record<Part, Term> = {
  select: { label: "SELECT", meaning: "The output columns and their aggregates" },
  where: { label: "WHERE", meaning: "The columns and operators in the conditions" },
  group: { label: "GROUP BY", meaning: "The grouping columns, and HAVING" },
  order: { label: "ORDER BY", meaning: "The sort keys, their direction, and whether there is a LIMIT" },
  iuen: { label: "set operations", meaning: "The branches of INTERSECT, UNION and EXCEPT" },
  keywords: { label: "keywords", meaning: "Which clauses and operators are used at all, DISTINCT included" },
  tables: { label: "tables", meaning: "The tables read" },
  joins: { label: "join conditions", meaning: "The columns that tables are joined on" },
  values: { label: "values", meaning: "The strings and numbers, LIMIT's included" },
};

export const COMPONENTS: Record<Component, string> = {
  select: "Select",
  select_no_agg: "Select, without aggregates",
  where: "Where",
  where_no_op: "Where, without operators",
  group: "Group",
  group_no_having: "Group, without having",
  order: "Order",
  and_or: "And, or",
  iuen: "Set operations",
  keywords: "Keywords",
};

/** QATCH's five. `shortfall` is what a value below 1 says about the answer. */
export const METRICS: Record<string, Required<Term> & { shortfall: string }> = {
  cell_precision: {
    label: "Cell precision",
    meaning: "The share of the answer's cells whose value is in the gold's result",
    shortfall: "extra values",
  },
  cell_recall: {
    label: "Cell recall",
    meaning: "The share of the gold's cells whose value is in the answer",
    shortfall: "missing values",
  },
  tuple_cardinality: {
    label: "Tuple cardinality",
    meaning: "The smaller number of rows over the larger",
    shortfall: "wrong row count",
  },
  tuple_constraint: {
    label: "Tuple constraint",
    meaning: "The share of the gold's rows that the answer has whole, and as often",
    shortfall: "rows not intact",
  },
  tuple_order: {
    label: "Tuple order",
    meaning: "How well the shared rows keep the gold's order; only where it has one",
    shortfall: "wrong order",
  },
};

export function describeCost(seconds: number, counts: Pick<Usage, "prompt_tokens" | "reply_tokens">): string {
  const { prompt_tokens: read, reply_tokens: written } = counts;
  const tokens =
    read === null || written === null ? "" : ` · ${count(read)} tokens in, ${count(written)} out`;
  return `${seconds.toFixed(2)} s${tokens}`;
}

/** To stand wherever a partial run's score does; empty for a whole run. */
export function coverage(run: RunInfo, dataset: DatasetInfo): string {
  if (run.predictions === dataset.questions) return "";
  return `covers ${count(run.predictions)} of ${count(dataset.questions)} questions`;
}

/** Names for where nothing else qualifies a score, as in a saved picture. */
export function runCaption(run: RunInfo, dataset: DatasetInfo): string {
  const partial = coverage(run, dataset);
  return partial ? `${run.name} (${partial})` : run.name;
}

export const datasetCaption = ({ name, review }: DatasetInfo): string =>
  review.corrected + review.accepted + review.excluded ? `${name} (reviewed golds)` : name;

/** For a menu of runs. */
export function runChoices(runs: RunInfo[], dataset: DatasetInfo, rules?: Rules) {
  return runs.map((run) => {
    const { execution } = run.scores.find((score) => score.rules === rules) ?? run.scores[0];
    const details = [`${percent(execution.right, execution.scored, 1)} right`, coverage(run, dataset)];
    return { value: run.id, label: run.name, detail: details.filter(Boolean).join(" · ") };
  });
}
