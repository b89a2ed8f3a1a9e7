/** Small tables for tests, built the way the API's replies are. */

import type { Categories, Flag, Leftovers, Part } from "@/api/types";

import type { Filter } from "./filter";
import { intersect } from "./filter";
import { buildTable, type Table } from "./table";

export interface ExampleRow {
  correct?: number;
  exact?: number;
  /** null for a question that the run has no prediction for. */
  status?: string | null;
  hardness?: string;
  database?: string;
  flags?: Flag[];
  /** Cell recall. */
  recall?: number;
  parts?: Part[] | null;
  /** Leftover tokens, separated by spaces. */
  prediction?: string;
  gold?: string;
}

const FLAGS: Flag[] = ["gold_empty", "gold_tie", "passed_by_tie"];
const PARTS: Part[] = ["select", "where", "joins", "values"];

function categories(values: (string | null | undefined)[]): Categories {
  const labels = [...new Set(values)].filter((value) => typeof value === "string");
  return { labels, codes: values.map((value) => labels.findIndex((label) => label === value)) };
}

const bits = <Name>(names: Name[], set: Name[] = []) =>
  set.reduce((sum, name) => sum + 2 ** names.indexOf(name), 0);

export function exampleTable(rows: ExampleRow[]): Table {
  const vocabulary: string[] = [];
  function leftovers(side: "prediction" | "gold"): Leftovers {
    const column: Leftovers = { offsets: [0], tokens: [] };
    for (const row of rows) {
      for (const token of row[side]?.split(" ") ?? []) {
        if (!vocabulary.includes(token)) vocabulary.push(token);
        column.tokens.push(vocabulary.indexOf(token));
      }
      column.offsets.push(column.tokens.length);
    }
    return column;
  }
  return buildTable(
    { revision: "", dataset: "dataset", run: "run", rules: "standard" },
    {
      database: categories(rows.map((row) => row.database)),
      question_type: categories(rows.map(() => "what")),
      sql_feature_names: [],
      sql_features: rows.map(() => 0),
      paraphrase_of: rows.map((_, row) => row),
      own: {},
      table_qa: null,
    },
    {
      correct: rows.map((row) => row.correct ?? 0),
      exact_match: rows.map((row) => row.exact ?? 0),
      status: categories(rows.map(({ status = "ok" }) => status)),
      hardness: categories(rows.map((row) => row.hardness)),
      disagrees: rows.map(() => 0),
      flag_names: FLAGS,
      flags: rows.map((row) => bits(FLAGS, row.flags)),
      part_names: PARTS,
      parts: rows.map((row) => (row.parts === null ? -1 : bits(PARTS, row.parts))),
      causes: {
        mistake: categories(rows.map(() => null)),
        titles: [],
        families: [],
        pair: categories(rows.map(() => null)),
        pair_sides: [],
        pattern_names: [],
        patterns: rows.map(() => 0),
      },
      metrics: { cell_recall: rows.map((row) => row.recall ?? -1) },
      table_qa: null,
      vocabulary,
      only_in_prediction: leftovers("prediction"),
      only_in_gold: leftovers("gold"),
    },
  );
}

export async function selectedBy(filter: Filter, clause: string[], table: Table): Promise<number[]> {
  return [...intersect(table.rows, [await filter.mask(clause, table)])];
}
