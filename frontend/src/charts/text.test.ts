import { expect, test } from "vitest";

import { shorten } from "./text";

test.each([
  ["maker", 5, "maker"],
  ["car_names", 5, "car_…"],
  ["北京大学", 6, "北京…"],
  ["😀😀😀", 4, "😀…"],
])("%s in %i columns is %s", (text, room, shown) => {
  expect(shorten(text, room)).toBe(shown);
});
