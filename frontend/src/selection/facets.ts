import { range } from "d3-array";

import type { Categories, QuestionColumns, RunColumns } from "@/api/types";
import { sentenceCase } from "@/format";
import { ANSWER_STATUSES, FLAGS, PATTERNS, STATUSES, type Term } from "@/wording";

export interface FacetValue extends Term {
  /** As the address bar holds it. */
  name: string;
  /** Of a confused pair: what the prediction has, and what the gold has. */
  sides?: [string, string];
}

/** A column of labels to count and filter by. */
export interface Facet {
  key: string;
  title: string;
  values: FacetValue[];
  /** Whether the values have an order of their own; otherwise the commonest comes first. */
  ordered: boolean;
  /** -1 for a row with no value. */
  codes: Int32Array;
  /** The values that each code stands for: one, except that a row can have several flags. */
  members: number[][];
  /** Whether a row needs all the chosen values; otherwise any one will do. */
  narrows?: boolean;
  /** Whether a view of its own lists it, in place of Filters. */
  charted?: boolean;
}

const OUTCOMES: Record<string, Term> = {
  wrong: { label: "Wrong", meaning: "The prediction does not give the gold's result." },
  right: { label: "Right", meaning: "The prediction gives the gold's result." },
  unscored: { label: "Not scored", meaning: "The gold fails, the data is missing, or it was excluded." },
};

const HARDNESS: Record<string, Term> = {
  easy: { label: "Easy" },
  medium: { label: "Medium" },
  hard: { label: "Hard" },
  extra: { label: "Extra hard" },
};

const AGREEMENT: Record<string, Term> = {
  disagree: { label: "Disagree", meaning: "The standard and the benchmark's rules give different verdicts." },
};

/** `terms` names the values and sets their order. */
export function facet(key: string, title: string, column: Categories, terms?: Record<string, Term>): Facet {
  const numeric = column.labels.every((label) => Number.isFinite(Number(label)));
  const sorted = numeric ? column.labels.toSorted((a, b) => Number(a) - Number(b)) : column.labels;
  const names = terms ? Object.keys(terms) : sorted;
  const positions = new Map(names.map((name, position) => [name, position]));
  const recoded = column.labels.map((label) => positions.get(label) ?? -1);
  return {
    key,
    title,
    values: names.map((name) => ({ name, ...(terms?.[name] ?? { label: name || "(blank)" }) })),
    ordered: Boolean(terms) || numeric,
    codes: new Int32Array(column.codes).map((code) => (code < 0 ? -1 : recoded[code])),
    members: names.map((_, position) => [position]),
  };
}

/** For rows that can have several values: bit i is set where a row has `names[i]`. */
export function bitFacet(
  key: string,
  title: string,
  names: string[],
  bits: number[],
  terms: Record<string, Term>,
): Facet {
  const sets = [...new Set(bits)].filter((set) => set > 0);
  const codes = new Map(sets.map((set, code) => [set, code]));
  return {
    key,
    title,
    values: names.map((name) => ({ name, ...terms[name] })),
    ordered: false,
    codes: new Int32Array(bits).map((set) => codes.get(set) ?? -1),
    members: sets.map((set) => range(names.length).filter((bit) => (set >> bit) & 1)),
  };
}

export const asTerms = (names: string[]): Record<string, Term> =>
  Object.fromEntries(names.map((name) => [name, { label: sentenceCase(name) }]));

function causeFacets({ causes }: RunColumns): Facet[] {
  const mistake = facet("mistake", "Mistake", causes.mistake);
  mistake.values.forEach((value, i) =>
    Object.assign(value, { label: causes.titles[i], meaning: `Family: ${causes.families[i]}` }),
  );
  const pair = facet("pair", "Confused pair", causes.pair);
  pair.values.forEach((value, i) => (value.sides = causes.pair_sides[i]));
  return [mistake, pair].map((own) => ({ ...own, charted: true }));
}

export function buildFacets(questions: QuestionColumns, run: RunColumns): Facet[] {
  const outcome = { labels: ["unscored", "wrong", "right"], codes: run.correct.map((code) => code + 1) };
  const agreement = { labels: ["agree", "disagree"], codes: run.disagrees };
  const type = facet("type", "Question type", questions.question_type);
  for (const value of type.values) value.label = sentenceCase(value.name);
  const { sql_feature_names: features, sql_features } = questions;
  return [
    facet("outcome", "Outcome", outcome, OUTCOMES),
    facet("rule-sets", "Rule sets", agreement, AGREEMENT),
    ...causeFacets(run),
    facet("hardness", "Hardness", run.hardness, HARDNESS),
    facet("database", run.table_qa ? "Table" : "Database", questions.database),
    bitFacet("pattern", "Error pattern", run.causes.pattern_names, run.causes.patterns, PATTERNS),
    { ...bitFacet("feature", "Gold uses", features, sql_features, asTerms(features)), narrows: true },
    type,
    facet("status", "Status", run.status, run.table_qa ? ANSWER_STATUSES : STATUSES),
    bitFacet("flag", "Flags", run.flag_names, run.flags, FLAGS),
    ...Object.entries(questions.own).map(([name, column]) => facet(`column.${name}`, name, column)),
  ];
}
