import { extent, minIndex, range } from "d3-array";
import { polygonArea } from "d3-polygon";

import { maskOf, type Filter } from "@/selection/filter";

import { loadPoints, type Point } from "./points";

/** Enough to follow a hand, and few enough for an address. */
const MOST_CORNERS = 40;
const BANDS = 128;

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

/** By the edges crossed on the way out to the right. Each horizontal band lists the few that reach into it. */
export function insideOf(outline: Point[]): (x: number, y: number) => boolean {
  const [top = 1, bottom = 0] = extent(outline, ([, y]) => y);
  const bandOf = (y: number) => Math.floor(((y - top) / (bottom - top || 1)) * (BANDS - 1));
  const bands = range(BANDS).map((): { x: number; from: number; to: number; slope: number }[] => []);
  outline.forEach((corner, i) => {
    const [[x, from], [endX, to]] = [corner, outline[(i + 1) % outline.length]].sort((a, b) => a[1] - b[1]);
    const edge = { x, from, to, slope: (endX - x) / (to - from) };
    for (let band = bandOf(from); band <= bandOf(to); band++) bands[band].push(edge);
  });
  return (x, y) => {
    if (!(y >= top && y <= bottom)) return false;
    let inside = false;
    for (const edge of bands[bandOf(y)]) {
      if (y >= edge.from && y < edge.to && x < edge.x + (y - edge.from) * edge.slope) inside = !inside;
    }
    return inside;
  };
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
