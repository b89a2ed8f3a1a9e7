import { expect, test } from "vitest";

import { bytes, percent } from "./format";

test("a share that is nearly all or nothing is not shown as all or nothing", () => {
  expect([percent(999, 1000), percent(1, 1000), percent(99_999, 100_000, 1)]).toEqual(["99%", "1%", "99.9%"]);
  expect([percent(5, 5), percent(0, 5), percent(0, 0)]).toEqual(["100%", "0%", "–"]);
});

test("sizes take the largest unit that fits", () => {
  expect([bytes(1500), bytes(2_340_000_000)]).toEqual(["1.5 kB", "2.3 GB"]);
});
