import { api } from "@/api/client";
import { recentPromises } from "@/api/requests";
import type { QuestionColumns } from "@/api/types";

import { buildTable, type Source, type Table } from "./table";

const questionColumns = recentPromises<QuestionColumns>(2);
const tables = recentPromises<Table>(8);

export function loadTable({ dataset, revision, run, rules }: Source): Promise<Table> {
  return tables(`${run} ${revision} ${rules}`, async () => {
    const questions = questionColumns(`${dataset} ${revision}`, () => api.questionColumns(dataset));
    const columns = await Promise.all([questions, api.runColumns(run, rules)]);
    return buildTable({ dataset, revision, run, rules }, ...columns);
  });
}
