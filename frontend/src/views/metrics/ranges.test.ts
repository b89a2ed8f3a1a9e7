import { range } from "d3-array";
import { expect, test } from "vitest";

import { exampleTable, selectedBy } from "@/selection/example";

import { histogram, metricFilter, readSteps, STEPS, writeSteps } from "./ranges";

const filter = metricFilter("cell_recall");
const table = exampleTable([...range(1001).map((value) => ({ recall: value / 1000 })), {}]);

test("brushing a step selects just the questions that its bar counts", async () => {
  const { steps, counted, sum } = histogram(table, "cell_recall", table.rows);
  expect([counted, sum]).toEqual([1001, 500.5]);
  for (const step of range(STEPS.length)) {
    const clause = writeSteps([step]);
    expect(readSteps(clause)).toEqual([step]);
    expect(await selectedBy(filter, clause, table)).toEqual(range(STEPS[step][0], STEPS[step][1] + 1));
    expect(steps[step].total).toBe(STEPS[step][1] - STEPS[step][0] + 1);
  }
});

test.each([
  ["0-0.999", "below 1"],
  ["1-1", "exactly 1"],
  ["0.001-0.499", "above 0, below 0.5"],
  ["0.5-1", "from 0.5"],
  ["0-0.25", "up to 0.25"],
  ["0-1", "any"],
])("%s reads as %s", (clause, words) => expect(filter.describe([clause])).toBe(words));

test("a clause that is no range selects nothing", async () => {
  expect(await selectedBy(filter, ["-5"], table)).toEqual([]);
  expect(readSteps([])).toEqual([]);
});
