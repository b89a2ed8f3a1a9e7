import { expect, test } from "vitest";

import type { Mention } from "@/api/types";

import { splitAtMentions } from "./pieces";

const mention: Mention = { kind: "value", name: "x", question: [], prediction: [], gold: [[2, 6]] };

test.each([
  ["😀 dogs!", 0, ["😀 ", "[dogs]", "!"]],
  ["gs!", 4, ["[gs]", "!"]],
  ["😀 ", 0, ["😀 "]],
  ["!", 6, ["!"]],
])("%s from %i keeps all its text", (text, offset, expected) => {
  const runs = splitAtMentions(text, offset, [mention], "gold");
  expect(runs.map((run) => (run.mention ? `[${run.text}]` : run.text))).toEqual(expected);
});
