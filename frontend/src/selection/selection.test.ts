import { expect, test } from "vitest";

import { exampleTable, selectedBy } from "./example";
import { facetFilter } from "./filter";
import { tally, tallyBy, wilsonInterval } from "./score";

const table = exampleTable([
  { correct: 1, hardness: "hard", database: "cars", flags: ["gold_tie", "passed_by_tie"] },
  { correct: 0, hardness: "easy", database: "pets", flags: ["gold_tie"] },
  { correct: -1, status: "gold_error", database: "cars" },
  { correct: -1, status: null, database: "cars" },
]);

test("a partial run is counted over its own questions, and a gold error is not charged", () => {
  expect([...table.rows]).toEqual([0, 1, 2]);
  expect(tally(table.correct, table.rows)).toEqual({ total: 3, scored: 2, right: 1 });
});

test("hardness keeps its own order, whatever order it arrives in", () => {
  const totals = tallyBy(table.facets.hardness, table.correct, table.rows).map(({ total }) => total);
  expect(totals).toEqual([1, 0, 1, 0]);
});

test("a row counts under each of its flags", () => {
  expect(tallyBy(table.facets.flag, table.correct, table.rows).map(({ total }) => total)).toEqual([0, 2, 1]);
});

test.each([
  ["database", ["cars"], [0, 2]],
  ["database", ["cars", "pets"], [0, 1, 2]],
  ["database", ["no such name"], []],
  ["outcome", ["unscored"], [2]],
  ["flag", ["gold_tie"], [0, 1]],
  ["hardness", ["easy"], [1]],
])("the clause %s=%s selects %j", async (key, clause, rows) => {
  expect(await selectedBy(facetFilter(table.facets[key]), clause, table)).toEqual(rows);
});

test.each([
  [15, 31, 0.3197, 0.6516],
  [0, 10, 0, 0.2775],
  [10, 10, 0.7225, 1],
])("the Wilson interval of %i in %i", (right, scored, low, high) => {
  expect(wilsonInterval({ right, scored })).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});
