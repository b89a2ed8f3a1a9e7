import { range, sort } from "d3-array";
import { expect, test } from "vitest";

import { commonestFirst, countCodes } from "./counts";
import { remember } from "./remember";

test("rows without a code are not counted", () => {
  expect([...countCodes(Int32Array.of(1, -1, 1, 0, 2), 3, Uint32Array.of(0, 1, 2, 4))]).toEqual([0, 2, 1]);
});

test.each([0, 1, 2, 7, 500])("%i codes are ranked as a stable sort would rank them", (size) => {
  const counts = Uint32Array.from(range(size), (code) => (code * 7919) % 13);
  const present = range(size).filter((code) => counts[code]);
  expect([...commonestFirst(counts)]).toEqual(sort(present, (code) => -counts[code]));
});

test("a value is remembered for the very same objects only", () => {
  const joined = remember((a: number[], b: number[]) => [...a, ...b]);
  const [one, two] = [[1], [2]];
  expect(joined(one, two)).toBe(joined(one, two));
  expect(joined(one, [2])).not.toBe(joined(one, two));
  expect(joined(two, one)).toEqual([2, 1]);
});
