import { expect, test } from "vitest";

import { exampleTable, selectedBy } from "@/selection/example";

import { countCombinations, partsClause, partsFilter, SCOPES } from "./upset";

const table = exampleTable([
  { parts: ["values"], exact: 1, hardness: "easy" },
  { parts: ["values"], exact: 1, hardness: "hard" },
  { parts: ["where", "values"], hardness: "hard" },
  { parts: ["select"], correct: 1 },
  { parts: null },
  { parts: [], exact: 1 },
  { parts: ["select"], correct: -1, exact: -1, status: "gold_error" },
]);

test("failures are counted by combination and hardness, commonest first", () => {
  const { combinations, sets } = countCombinations(table, table.rows, "execution");
  expect(combinations[0]).toMatchObject({
    sets: [{ name: "values" }],
    total: 2,
    byLevel: [1, 0, 1, 0, 0],
  });
  const totals = Object.fromEntries(sets.map(({ name, total }) => [name, total]));
  expect(totals).toEqual({ select: 0, where: 1, joins: 0, values: 3, unparsed: 1 });
});

test("exact-match failures are other questions", () => {
  const { sets } = countCombinations(table, table.rows, "exact");
  expect(sets.map(({ total }) => total)).toEqual([1, 1, 0, 1, 1]);
});

test.each(SCOPES)("over %s failures, every column and row selects as many as it shows", async (scope) => {
  const { combinations, sets } = countCombinations(table, table.rows, scope);
  for (const { sets: own, total } of combinations) {
    expect(await selectedBy(partsFilter, partsClause(scope, "only", own), table)).toHaveLength(total);
  }
  for (const set of sets) {
    expect(await selectedBy(partsFilter, partsClause(scope, "with", [set]), table)).toHaveLength(set.total);
  }
});
