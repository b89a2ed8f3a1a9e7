/** What table QA adds to a run's columns: DataBench's ways to divide questions, and format errors. */

import type { QuestionColumns, RunColumns } from "@/api/types";
import { ANSWER_TYPES, type Term } from "@/wording";

import { asTerms, bitFacet, facet, type Facet } from "./facets";

const CLAIMS: Record<string, Term> = {
  "right columns": { label: "Right columns", meaning: "The model names just the columns that are needed." },
  "wrong columns": { label: "Wrong columns", meaning: "The model names other columns, or more, or fewer." },
  "no columns given": { label: "None given", meaning: "The model does not say which columns it used." },
};

export function answerFacets({ table_qa: asked }: QuestionColumns, { table_qa: given }: RunColumns): Facet[] {
  if (!asked || !given) return [];
  const { answer_type, column_count, column_type_names: types, column_types, domain } = asked;
  const typeTerms = { ...asTerms(types), url: { label: "URL" } };
  return [
    facet("answer-type", "Answer type", answer_type, ANSWER_TYPES),
    facet("column-count", "Columns needed", column_count, asTerms(column_count.labels)),
    facet("claimed-columns", "Claimed columns", given.claimed_columns, CLAIMS),
    { ...bitFacet("column-type", "Column type", types, column_types, typeTerms), narrows: true },
    facet("domain", "Domain", domain),
    facet("code-error", "Code error", given.code_error),
  ].map((own) => ({ ...own, charted: true }));
}

/** As verdicts, to be tallied alike: 1 for a format error, and -1 for a question that is not scored. */
export function formatErrors({ correct, status }: RunColumns): Int8Array {
  const code = status.labels.indexOf("format_error");
  return Int8Array.from(correct, (verdict, row) => (verdict < 0 ? -1 : Number(status.codes[row] === code)));
}
