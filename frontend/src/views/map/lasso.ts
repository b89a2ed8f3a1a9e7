import { extent, minIndex } from "d3-array";
import { polygonArea, polygonContains } from "d3-polygon";

import { maskOf, type Filter } from "@/selection/filter";

import { loadPoints, type Point } from "./points";

/** Enough to follow a hand, and few enough for an address. */
const MOST_CORNERS = 40;

/** An outline means something only on the map it was drawn on, so it carries that map's name and weights. */
export interface Lasso {
  layout: string;
  outline: Point[];
}

/** Drops the corners that change the shape least (Visvalingam's method). */
export function simplify(outline: Point[]): Point[] {
  const kept = [...outline];
  while (kept.length > MOST_CORNERS) {
    const area = (corner: Point, i: number) =>
      Math.abs(polygonArea([kept[(i + kept.length - 1) % kept.length], corner, kept[(i + 1) % kept.length]]));
    kept.splice(minIndex(kept, area), 1);
  }
  return kept;
}

export function writeLasso({ layout, outline }: Lasso): string[] {
  return [
    layout,
    simplify(outline)
      .map((corner) => corner.map(Math.round).join())
      .join("_"),
  ];
}

export function readLasso([layout, corners = ""]: string[]): Lasso {
  const outline = corners.split("_").map((corner) => corner.split(",").map(Number));
  return {
    layout,
    outline: outline.filter(
      (corner): corner is Point => corner.length === 2 && corner.every(Number.isFinite),
    ),
  };
}

export function insideOf(outline: Point[]): (x: number, y: number) => boolean {
  const [left = 1, right = 0] = extent(outline, ([x]) => x);
  const [top = 1, bottom = 0] = extent(outline, ([, y]) => y);
  return (x, y) => x >= left && x <= right && y >= top && y <= bottom && polygonContains(outline, [x, y]);
}

export const lassoFilter: Filter = {
  key: "lasso",
  title: "Map",
  describe: () => "lasso",
  async mask(clause, table) {
    const { layout, outline } = readLasso(clause);
    const { x, y } = await loadPoints(table.dataset, layout);
    const inside = insideOf(outline);
    return maskOf(table, (row) => inside(x[row], y[row]));
  },
};
