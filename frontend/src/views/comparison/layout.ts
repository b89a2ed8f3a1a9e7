/** Places both sides' groups on their axes, and joins them. */

import { median, sum } from "d3-array";

import { intersect, maskOf } from "@/selection/filter";
import { remember } from "@/selection/remember";
import { addTally, emptyTally, tallyGrid, type Axis, type Tally } from "@/selection/score";
import type { Sequences } from "@/selection/sequences";
import type { Rows, Side, Table } from "@/selection/table";

import {
  foldTail,
  groupByFirstToken,
  shareLines,
  ticksOf,
  type Group,
  type Grouping,
  type Tick,
} from "./groups";

const LINE_HEIGHT = 15;
const TALLEST_LINE = 26;
const SHORTEST_BAND = 24;
const TALLEST_BAND = 110;
const TICK_GAP = 9;

export interface Span {
  top: number;
  bottom: number;
  tally: Tally;
}

export interface PlacedTick extends Tick, Span {
  y: number;
  band: Band;
}

export interface Band extends Group, Span {
  ticks: PlacedTick[];
  /** Where its lines meet on the virtual axis: the median of its questions' places. */
  waist: number;
}

export interface Link extends Record<Side, PlacedTick> {
  tally: Tally;
}

export interface Comparison extends Record<Side, Band[]> {
  links: Link[];
  /** For the clouds. */
  goldGrouping: Grouping;
}

const differing = remember((table: Table) => {
  const { prediction, gold } = table.leftovers;
  return maskOf(table, (row) => prediction.ofRow[row] + gold.ofRow[row] > 0);
});

export const rowsThatDiffer = (table: Table, rows: Rows): Rows => intersect(rows, [differing(table)]);

function stack(parts: { group: Group; ticks: Tick[]; height: number }[], start: number): Band[] {
  let top = start;
  return parts.map(({ group, ticks, height }) => {
    const band: Band = { ...group, top, bottom: top + height, tally: emptyTally(), ticks: [], waist: 0 };
    const step = height / ticks.length;
    band.ticks = ticks.map((tick, i) => {
      const span = { top: top + i * step, bottom: top + (i + 1) * step };
      return { ...tick, ...span, y: span.top + step / 2, tally: emptyTally(), band };
    });
    band.waist = median(middleTicks(band), ({ y }) => y) ?? top;
    top += height;
    return band;
  });
}

/** The ticks of the band's one or two middle questions. */
function middleTicks({ ticks, count }: Band): PlacedTick[] {
  let passed = 0;
  return ticks.filter((tick) => passed <= count / 2 && (passed += tick.count) >= count / 2);
}

/** The prediction's side is lines of text, all as tall. */
function textBands(grouping: Grouping, top: number, height: number): Band[] {
  const shares = shareLines(grouping, Math.floor(height / LINE_HEIGHT));
  const line = Math.min(height / sum(shares, ({ lines }) => lines), TALLEST_LINE);
  return stack(
    shares.map(({ group, lines }) => ({
      group,
      ticks: ticksOf(group, lines, grouping),
      height: lines * line,
    })),
    top,
  );
}

/** The gold's side is a cloud per group, with more room for larger groups. */
function cloudBands(grouping: Grouping, top: number, height: number): Band[] {
  const groups = foldTail(grouping.groups, Math.max(Math.floor(height / (SHORTEST_BAND * 1.4)), 2));
  const spare = height - groups.length * SHORTEST_BAND;
  const weights = groups.map(({ count }) => count / sum(groups, (group) => group.count));
  const parts = groups.map((group, i) => {
    const own = Math.min(SHORTEST_BAND + spare * weights[i], TALLEST_BAND);
    return { group, ticks: ticksOf(group, Math.min(Math.floor(own / TICK_GAP), 5), grouping), height: own };
  });
  return stack(parts, top);
}

function axisOf({ ofRow, count }: Sequences, ticks: Tick[]): Axis {
  const places = new Uint16Array(count);
  ticks.forEach((tick, place) => {
    for (const sequence of tick.sequences) places[sequence] = place;
  });
  return { codes: ofRow, places, size: ticks.length };
}

export function layOut(table: Table, rows: Rows, top: number, height: number): Comparison {
  const { prediction: predicted, gold: golds } = table.leftovers;
  const prediction = textBands(groupByFirstToken(predicted, rows), top, height);
  const goldGrouping = groupByFirstToken(golds, rows);
  const gold = cloudBands(goldGrouping, top, height);
  const [starts, ends] = [prediction, gold].map((bands) => bands.flatMap(({ ticks }) => ticks));
  const grid = tallyGrid([axisOf(predicted, starts), axisOf(golds, ends)], table.correct, rows).map(
    (tally, cell) => ({
      prediction: starts[Math.floor(cell / ends.length)],
      gold: ends[cell % ends.length],
      tally,
    }),
  );
  const links = grid.filter(({ tally }) => tally.total > 0).sort((a, b) => b.tally.total - a.tally.total);
  for (const link of links) {
    for (const span of [link.prediction, link.prediction.band, link.gold, link.gold.band])
      addTally(span.tally, link.tally);
  }
  return { prediction, gold, links, goldGrouping };
}

/** Bundled, a link passes through its groups' waists on a virtual axis beside each real one. */
export function linkPath({ prediction, gold }: Link, left: number, right: number, bundled: boolean): string {
  if (!bundled) return `M${left},${prediction.y}L${right},${gold.y}`;
  const inset = (right - left) * 0.24;
  const curve = (fromX: number, fromY: number, x: number, y: number) =>
    `C${(fromX + x) / 2},${fromY} ${(fromX + x) / 2},${y} ${x},${y}`;
  return (
    `M${left},${prediction.y}` +
    curve(left, prediction.y, left + inset, prediction.band.waist) +
    curve(left + inset, prediction.band.waist, right - inset, gold.band.waist) +
    curve(right - inset, gold.band.waist, right, gold.y)
  );
}
