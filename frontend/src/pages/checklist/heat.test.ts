import { expect, test } from "vitest";

import { exampleTable } from "@/selection/example";

import { groupsIn, heatLines, measuresIn, shadeOf } from "./heat";

const table = exampleTable([
  { hardness: "hard", correct: 1, recall: 1 },
  { hardness: "hard", correct: 0, recall: 0.5 },
  { hardness: "hard", correct: -1 },
  { hardness: "easy", correct: 0, recall: 0 },
  { hardness: "easy", status: null, correct: -1 },
  { correct: 1, recall: 1 },
]);

test("a mean is over the questions that have the measure, failures included", () => {
  const [easy, , hard, , all] = heatLines(table, table.rows, table.facets.hardness, measuresIn([table]));
  const flat = ({ total, cells }: typeof all) => [total, ...cells.map((it) => `${it.sum}/${it.counted}`)];
  expect([easy, hard, all].map(flat)).toEqual([
    [1, "0/1", "0/1"],
    [3, "1/2", "1.5/2"],
    [5, "2/4", "2.5/4"],
  ]);
});

test("a question counts in each of its groups, and once in all", () => {
  const flagged = exampleTable([{ flags: ["gold_empty", "gold_tie"] }, { flags: ["gold_tie"] }, {}]);
  const lines = heatLines(flagged, flagged.rows, flagged.facets.flag, ["execution"]);
  expect(lines.map(({ total }) => total)).toEqual([1, 2, 0, 3]);
});

test("groups and measures that nothing has are left out", () => {
  expect(groupsIn(table.facets.hardness)).toEqual([0, 2]);
  expect(measuresIn([exampleTable([{}])])).toEqual(["execution"]);
});

test("only a perfect cell has the first shade, and an empty one has none", () => {
  const cells = [1000, 999.999, 0].map((sum) => ({ sum, counted: 1000 }));
  expect(cells.map(shadeOf)).toEqual(["shortfall-0", "shortfall-1", "shortfall-5"]);
  expect(shadeOf({ sum: 0, counted: 0 })).toBeUndefined();
});
