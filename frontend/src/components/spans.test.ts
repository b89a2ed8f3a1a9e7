import { expect, test } from "vitest";

import { splitAtSpans } from "./spans";

test("spans after an emoji still fall on their tokens, in whatever order they come", () => {
  const pieces = splitAtSpans("SELECT '😀', name FROM t", [
    [12, 16, "column"],
    [7, 10, "value"],
  ]);
  expect(pieces.filter(({ tag }) => tag)).toEqual([
    { text: "'😀'", start: 7, tag: "value" },
    { text: "name", start: 12, tag: "column" },
  ]);
});

test.each([
  ["😀 dogs!", 0, ["😀 ", "[dogs]", "!"]],
  ["gs!", 4, ["[gs]", "!"]],
  ["😀 ", 0, ["😀 "]],
  ["!", 6, ["!"]],
])("%s from %i keeps all its text", (text, offset, expected) => {
  const pieces = splitAtSpans(text, [[2, 6, true]], offset);
  expect(pieces.map((piece) => (piece.tag ? `[${piece.text}]` : piece.text))).toEqual(expected);
});
