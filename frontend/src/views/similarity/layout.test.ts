import { expect, test } from "vitest";

import { exampleTable, selectedBy } from "@/selection/example";

import { countPairings, MOST, tokenCountFilter, writeSteps } from "./layout";

const table = exampleTable([
  { correct: 1 },
  { prediction: "1", gold: "on = id" },
  { prediction: "maker", gold: "a b c", correct: 1 },
  { prediction: Array(40).fill("x").join(" "), gold: "y" },
]);

test("questions with the same two counts share a line, and long ones end at the last step", () => {
  expect(countPairings(table, table.rows)).toEqual([
    { prediction: 1, gold: 3, tally: { total: 2, scored: 2, right: 1 } },
    { prediction: 0, gold: 0, tally: { total: 1, scored: 1, right: 1 } },
    { prediction: MOST, gold: 1, tally: { total: 1, scored: 1, right: 0 } },
  ]);
});

test("a brush includes both its ends, and at the last step everything longer", async () => {
  expect(await selectedBy(tokenCountFilter("gold"), writeSteps([1, 2, 3]), table)).toEqual([1, 2, 3]);
  expect(await selectedBy(tokenCountFilter("prediction"), writeSteps([MOST]), table)).toEqual([3]);
  expect(await selectedBy(tokenCountFilter("prediction"), ["nonsense"], table)).toEqual([]);
});
