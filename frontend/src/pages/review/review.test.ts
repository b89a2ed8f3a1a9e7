import { expect, test } from "vitest";

import type { ReviewAnswer, ReviewItem, VerdictDetail } from "@/api/types";

import { stepsBackTo, withEdits } from "./decisions";
import { groupAnswers, isAcceptable } from "./groups";

const answer = (name: string, verdict: Partial<VerdictDetail>, more: Partial<ReviewAnswer> = {}) =>
  ({
    name,
    kind: "sql",
    prediction: `SELECT ${name}`,
    answer_digest: null,
    doubtful: false,
    verdict: { correct: false, status: "ok", flags: [], counterexample: null, ...verdict },
    ...more,
  }) as ReviewAnswer;

const ANSWERS = [
  answer("broken", { status: "error" }),
  answer("right", { correct: true }),
  answer("alone", {}, { answer_digest: "1" }),
  answer("tie", { correct: true, flags: ["passed_by_tie"] }, { doubtful: true }),
  answer("one", {}, { answer_digest: "2" }),
  answer("lucky", { correct: true, flags: ["lucky_pass"], counterexample: "…" }, { doubtful: true }),
  answer("two", {}, { answer_digest: "2" }),
];

test("runs that agree share a group, and what the queue is about comes first", () => {
  const golds = groupAnswers(ANSWERS, "golds");
  expect(golds.map(({ title }) => title)).toEqual([
    "2 runs agree",
    "Another answer",
    "Lucky pass",
    "Passed by tie",
    "Matches the gold",
    "Error",
  ]);
  expect(golds[0].answers.map(({ name }) => name)).toEqual(["one", "two"]);
  expect(groupAnswers(ANSWERS, "passes").map(({ answers }) => answers[0].name)).toEqual([
    "lucky",
    "tie",
    "one",
    "alone",
    "right",
    "broken",
  ]);
});

test("only an answer that ran, and could stand as a gold, can be accepted", () => {
  const all = [...ANSWERS, answer("table", {}, { kind: "rows" })];
  expect(all.filter(isAcceptable).map(({ name }) => name)).toEqual(["alone", "tie", "one", "lucky", "two"]);
});

test.each([
  [null, ["a", "b"], []],
  [{ action: "keep" }, ["a", "b"], ["keep"]],
  [{ action: null, confirmed: true }, ["a", "b"], ["confirm"]],
  [{ action: "accept" }, ["a", "b", "c"], ["accept c"]],
  [{ action: "correct" }, ["a"], ["correct a"]],
  [{ action: "correct", confirmed: true }, ["c", "d"], ["correct c", "accept d", "confirm"]],
  [{ action: "exclude" }, ["a", "b"], ["exclude"]],
])("undoing returns to the earlier decision %j", (decision, golds, expected) => {
  const steps = stepsBackTo({ decision, golds, original_golds: ["a", "b"] } as ReviewItem);
  expect(steps.map((step) => ("gold" in step ? `${step.action} ${step.gold}` : step.action))).toEqual([
    "restore",
    ...expected,
  ]);
});

test("an item that is put back appears once, whether or not the server still lists it", () => {
  const [a, b, c] = [1, 2, 3].map((index) => ({ index }) as ReviewItem);
  expect(withEdits([a, b, c], [{ item: b }])).toEqual([a, c]);
  expect(withEdits([a, b, c], [{ item: b }, { item: b, position: 1 }])).toEqual([a, b, c]);
  expect(withEdits([a, c], [{ item: b, position: 1 }])).toEqual([a, b, c]);
});
