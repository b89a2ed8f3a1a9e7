import { expect, test } from "vitest";

import type { DatasetInfo } from "@/api/types";

import { countOverlap, overlapQuery } from "./overlap";
import { defaultPair, rankRuns } from "./ranking";

const run = (id: string, right: number, scored = 10, rules = "standard") => ({
  id,
  predictions: scored,
  scores: [{ rules, execution: { right, scored } }],
});
const datasetOf = (...runs: object[]) => ({ questions: 10, runs }) as DatasetInfo;
const dataset = datasetOf(
  run("a", 5),
  run("partial", 2, 2),
  run("b", 8),
  run("c", 5),
  run("other", 9, 10, "bird"),
);
const ranked = rankRuns(dataset, "standard");

test("equal scores share a rank, and a partial run comes last without one", () => {
  expect(ranked.map(({ id, rank }) => `${id} ${rank}`)).toEqual(["b 1", "a 2", "c 2", "partial undefined"]);
});

test("the run on show meets the best of the others, and the older is the baseline", () => {
  expect(defaultPair(dataset, ranked, "a")).toMatchObject({ baseline: { id: "a" }, candidate: { id: "b" } });
  expect(defaultPair(dataset, ranked, "c")).toMatchObject({ baseline: { id: "b" }, candidate: { id: "c" } });
  expect(defaultPair(dataset, ranked.slice(0, 1), "b")).toBeUndefined();
});

test("runs fail together only where all have a verdict", () => {
  const verdicts = { a: [0, 0, 0, 1, 0], b: [0, 0, 1, 1, -1] };
  const overlap = countOverlap(
    Object.entries(verdicts).map(([id, own]) => ({ id, name: id, verdicts: new Int8Array(own) })),
  );
  expect(overlap).toMatchObject({
    sets: [{ total: 3 }, { total: 2 }],
    combinations: [{ total: 2 }, { total: 1, sets: [{ name: "a" }] }],
    leftOut: 1,
  });
  expect(overlapQuery(overlap, "only", [overlap.sets[0]])).toEqual({ "wrong-in": ["a"], "right-in": ["b"] });
  expect(overlapQuery(overlap, "with", [overlap.sets[0]])).toEqual({ "wrong-in": ["a"], "scored-in": ["b"] });
});

test("more runs than an integer has bits are told apart", () => {
  const runs = Array.from({ length: 40 }, (_, i) => ({
    id: `${i}`,
    name: "",
    verdicts: new Int8Array([+(i !== 1), +(i !== 33)]),
  }));
  expect(countOverlap(runs).combinations.map(({ sets }) => sets[0].name)).toEqual(["1", "33"]);
});
