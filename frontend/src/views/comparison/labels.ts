/** The text of both sides: the prediction's lines, the gold's clouds, and their counts. */

import { CHARACTER_WIDTH, columns, font, shorten, type Label } from "@/charts/text";
import { shortCount } from "@/format";
import { wordsOf, type Sequences } from "@/selection/sequences";

import type { Grouping } from "./groups";
import type { Band, PlacedTick } from "./layout";
import { ANY, NOTHING, patternName } from "./patterns";
import { countWords, flowWords } from "./words";

/** What is clicked and brushed: lines of text on the prediction's side, whole groups on the gold's. */
export type Unit = PlacedTick | Band;
export type UnitLabel = Omit<Label, "opacity"> & { unit: Unit };

const SIZE = 11;
const LETTER = SIZE * CHARACTER_WIDTH;
const LEAD_WEIGHT = 650;

export const nameOf = ({ pattern }: Unit): string => patternName(pattern);
const isPlain = ({ pattern }: Unit) => pattern === ANY || pattern === NOTHING;
const baselineOf = ({ top, bottom }: Unit) => (top + bottom) / 2 + 4;

export const countLabel = (unit: Unit, x: number): UnitLabel => ({
  unit,
  text: shortCount(unit.count),
  x,
  y: baselineOf(unit),
  font: font("sans", SIZE),
  colour: "muted",
  anchor: "end",
});

/** One line that ends at `right`, with its first token stressed. */
export function lineLabels(tick: PlacedTick, leftovers: Sequences, left: number, right: number): UnitLabel[] {
  const text = shorten(nameOf(tick), Math.floor((right - left) / LETTER));
  const line = {
    unit: tick,
    x: right,
    y: baselineOf(tick),
    font: font("mono", SIZE),
    anchor: "end" as const,
  };
  if (isPlain(tick)) return [{ ...line, text, colour: "muted" }];
  const lead = tick.folded ? tick.band.label : wordsOf(leftovers, tick.sequences[0])[0];
  const rest = text.slice(lead.length);
  return [
    {
      ...line,
      text: text.slice(0, lead.length),
      x: right - columns(rest) * LETTER,
      font: font("mono", SIZE, LEAD_WEIGHT),
      colour: "prediction",
    },
    { ...line, text: rest, colour: "text" },
  ].filter((label) => label.text);
}

/** A group's first token, and then its commonest others. */
export function cloudLabels(band: Band, grouping: Grouping, left: number, right: number): UnitLabel[] {
  const plain = isPlain(band);
  const others = countWords(band.sequences, grouping).filter(({ text }) => plain || text !== band.label);
  const words = [{ text: band.label, count: band.count }, ...others];
  return flowWords(words, right - left, band.bottom - band.top).map(({ text, size, x, y }, i) => ({
    unit: band,
    text,
    x: left + x,
    y: baselineOf(band) + y,
    font: i ? font("mono", size) : plain ? font("mono", SIZE) : font("mono", size, LEAD_WEIGHT),
    colour: i ? "text" : plain ? "muted" : "gold",
    anchor: "start",
  }));
}
