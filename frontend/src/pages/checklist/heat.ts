/** QATCH's heat map: each metric's mean for each group of questions. */

import { mean } from "@/format";
import type { Facet } from "@/selection/facets";
import { WHOLE, type Rows, type Table } from "@/selection/table";

export const EXECUTION = "execution";

/** Over the `counted` questions that the measure applies to. */
export interface Cell {
  sum: number;
  counted: number;
}

export interface Line {
  total: number;
  /** One for each measure. */
  cells: Cell[];
}

/** The lowest mean of each shade. */
export const SHADES = [
  { from: 1, label: "1.00" },
  { from: 0.9, label: "0.90–0.99" },
  { from: 0.75, label: "0.75–0.89" },
  { from: 0.5, label: "0.50–0.74" },
  { from: 0.25, label: "0.25–0.49" },
  { from: 0, label: "below 0.25" },
].map((shade, i) => ({ ...shade, colour: `shortfall-${i}` }));

/** By the figure as it is written, so that equal figures look the same. */
export const shadeOf = ({ sum, counted }: Cell): string | undefined =>
  SHADES.find(({ from }) => Number(mean(sum, counted)) >= from)?.colour;

/** Execution, and the metrics that any question has. */
export const measuresIn = (tables: Table[]): string[] => [
  EXECUTION,
  ...Object.keys(tables[0].metrics).filter((name) =>
    tables.some(({ metrics }) => metrics[name].some((value) => value >= 0)),
  ),
];

/** The facet's values that occur: in their own order, or else the dataset's, which is simplest first. */
export function groupsIn(...facets: Facet[]): number[] {
  const sets = facets.flatMap(({ codes, members }) => [...new Set(codes)].map((code) => members[code] ?? []));
  const found = [...new Set(sets.flat())];
  return facets[0].ordered || facets[0].narrows ? found.sort((a, b) => a - b) : found;
}

/** A line for each of the facet's values, and a last one for all the rows. */
export function heatLines(
  table: Table,
  rows: Rows,
  { codes, members, values }: Facet,
  measures: string[],
): Line[] {
  const lines = Array.from({ length: values.length + 1 }, () => ({
    total: 0,
    cells: measures.map(() => ({ sum: 0, counted: 0 })),
  }));
  const columns = measures.map((name) => (name === EXECUTION ? table.correct : table.metrics[name]));
  function add(line: Line, row: number): void {
    line.total++;
    for (let i = 0; i < columns.length; i++) {
      if (columns[i][row] < 0) continue;
      line.cells[i].sum += columns[i][row];
      line.cells[i].counted++;
    }
  }
  for (const row of rows) {
    for (const value of members[codes[row]] ?? []) add(lines[value], row);
    add(lines[values.length], row);
  }
  for (const { cells } of lines)
    cells.forEach((cell, i) => (cell.sum /= measures[i] === EXECUTION ? 1 : WHOLE));
  return lines;
}
