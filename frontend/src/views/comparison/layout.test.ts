import { pairs, range, sum } from "d3-array";
import { describe, expect, test } from "vitest";

import { CHARACTER_WIDTH } from "@/charts/text";
import { exampleTable, selectedBy } from "@/selection/example";
import type { Table } from "@/selection/table";

import { layOut, linkPath, rowsThatDiffer } from "./layout";
import { patternFilter, writeClause } from "./patterns";
import { countWords, flowWords } from "./words";

const compare = (table: Table, height: number) => layOut(table, rowsThatDiffer(table, table.rows), 0, height);

const few = exampleTable([
  { prediction: "maker", gold: "fullname" },
  { prediction: "1", gold: "on = id id" },
  { prediction: "1", gold: "on = makeid" },
  { prediction: "1 maker", gold: "on = id id" },
  { gold: "distinct" },
  { correct: 1 },
]);

test("groups share a first token, and the largest is on top", () => {
  const { prediction, gold } = compare(few, 300);
  expect(prediction.flatMap(({ ticks }) => ticks.map(({ pattern }) => pattern))).toEqual([
    "1",
    "1 maker",
    "(nothing)",
    "maker",
  ]);
  expect(gold.map(({ label, count }) => [label, count])).toEqual([
    ["on", 3],
    ["fullname", 1],
    ["distinct", 1],
  ]);
});

test("strings make one group, whatever they say", () => {
  const { gold } = compare(exampleTable([{ gold: "'Asia' 3" }, { gold: "'Europe'" }, { gold: "3" }]), 300);
  expect(gold.map(({ count }) => count)).toEqual([2, 1]);
});

test("a group's links meet at the median of its questions", () => {
  const { prediction, links } = compare(few, 300);
  const [ones] = prediction;
  expect(ones.waist).toBe(ones.ticks[0].y);
  const own = links.filter((link) => link.prediction.band === ones);
  expect(own).toHaveLength(3);
  for (const link of own) expect(linkPath(link, 0, 100, true)).toContain(` 24,${ones.waist}C`);
});

test("a cloud counts the questions that have each token", () => {
  const { gold, goldGrouping } = compare(few, 300);
  const words = countWords(gold[0].sequences, goldGrouping).map(({ text, count }) => `${text} ${count}`);
  expect(words).toEqual(["on 3", "= 3", "id 2", "makeid 1"]);
});

test("a band's words stay inside it", () => {
  const words = range(50).map((i) => ({ text: "column_".repeat(1 + (i % 5)), count: 50 - i }));
  for (const { text, size, x, y } of flowWords(words, 150, 60)) {
    expect(x + text.length * size * CHARACTER_WIDTH).toBeLessThanOrEqual(150);
    expect(Math.abs(y) + size / 2).toBeLessThanOrEqual(30);
  }
});

describe.each([60, 180, 700])("a long tail in %i pixels", (height) => {
  const tokens = (i: number, spread: number) =>
    i % 13 === 0 ? undefined : `t${Math.floor(600 / (1 + ((i * spread) % 97)))} u${i % 7}`;
  const table = exampleTable(
    range(600).map((i) => ({ prediction: tokens(i, 5), gold: tokens(i + (i % 2), 11) })),
  );
  const { prediction, gold, links } = compare(table, height);
  const lines = prediction.flatMap(({ ticks }) => ticks);

  test("fits, and loses no question", () => {
    expect(sum(links, ({ tally }) => tally.total)).toBe(rowsThatDiffer(table, table.rows).length);
    expect(Math.max(lines[lines.length - 1].bottom, gold[gold.length - 1].bottom)).toBeLessThan(
      height + 1e-6,
    );
    for (const [above, below] of pairs(lines)) expect(below.y - above.y).toBeGreaterThan(15 - 1e-6);
    expect(gold.at(-1)?.label).toBe("other");
  });

  test("any brush selects as many questions as it covers", async () => {
    for (const [side, shown] of [
      ["prediction", lines],
      ["gold", gold],
    ] as const) {
      for (const start of range(shown.length)) {
        for (const chosen of [shown.slice(start, start + 1), shown.slice(start, start + 3)]) {
          const rows = await selectedBy(patternFilter(side), writeClause(shown, chosen), table);
          expect(rows).toHaveLength(sum(chosen, ({ count }: { count: number }) => count));
        }
      }
    }
  });
});
