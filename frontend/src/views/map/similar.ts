import { api } from "@/api/client";
import { maskOf, type Filter } from "@/selection/filter";

/** Its clause is a question and a map. It follows the run, like the list that it was chosen from. */
export const similarFilter: Filter = {
  key: "like",
  title: "Failures like",
  describe: ([question]) => `#${question}`,
  async mask([question, map], table) {
    const found = await api.similarFailures(table.run, table.rules, map, question);
    const rows = new Set(found.map(({ index }) => index));
    return maskOf(table, (row) => rows.has(row));
  },
};
