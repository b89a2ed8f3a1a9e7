import { expect, test } from "vitest";

import type { Instance, Part, VerdictDetail } from "@/api/types";

import { explain } from "./explain";

type Difference = Instance["differences"][number];

const verdict = (changes: Partial<VerdictDetail>): VerdictDetail => ({
  rules: "standard",
  correct: false,
  status: "ok",
  error: null,
  flags: [],
  exact_match: false,
  failed_components: [],
  counterexample: null,
  ...changes,
});

test.each<[Partial<VerdictDetail>, Part[] | null, string]>([
  [{ exact_match: true }, ["joins", "values"], "in join conditions and values. Exact match passes it"],
  [
    { status: "timeout" },
    ["joins"],
    "stopped at the time limit. It differs from the gold in join conditions.",
  ],
  [{ status: "error" }, null, "failed to run."],
  [{ flags: ["extra_columns"] }, ["select"], "but with extra columns"],
  [{ correct: true, flags: ["gold_tie", "passed_by_tie"] }, [], "another valid choice"],
  [{ correct: true, flags: ["gold_empty"] }, [], "weak evidence"],
  [{ correct: true }, ["where"], "written another way"],
  [{ correct: null, status: "gold_error" }, null, "the model is not charged"],
])("%j is explained", (changes, parts, words) => {
  expect(explain({ verdicts: [verdict(changes)], parts, differences: [] })).toContain(words);
});

test("the likeliest cause is named in place of the parts", () => {
  const differences = [{ kind: "wrong_table", message: "reads a where the gold reads b" } as Difference];
  expect(explain({ verdicts: [verdict({})], parts: ["tables"], differences })).toBe(
    "The prediction's result is not the gold's. It reads a where the gold reads b.",
  );
});

test("another rule set is mentioned only when it disagrees", () => {
  const under = (correct: boolean) =>
    explain({ verdicts: [verdict({}), verdict({ rules: "spider", correct })], parts: [], differences: [] });
  expect(under(true)).toContain("The Spider rules call it right.");
  expect(under(false)).not.toContain("Spider");
});
