import { expect, test } from "vitest";

import { splitAtMarks } from "./marks";

test("marks after an emoji still fall on their tokens, and no text is lost", () => {
  const sql = "SELECT '😀', name FROM t";
  const pieces = splitAtMarks({
    sql,
    marks: [
      [7, 10],
      [12, 16],
    ],
  });
  expect(pieces.filter(({ marked }) => marked).map(({ text }) => text)).toEqual(["'😀'", "name"]);
  expect(pieces.map(({ text }) => text).join("")).toBe(sql);
});
