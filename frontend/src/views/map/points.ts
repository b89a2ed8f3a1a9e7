import { extent, zip } from "d3-array";

import { api } from "@/api/client";
import { recentPromises } from "@/api/requests";
import type { QuestionMap } from "@/api/types";
import type { Rows } from "@/selection/table";

export type Point = [number, number];

/** The map's longer side, in units small enough for a lasso to be written in whole numbers. */
const EXTENT = 10_000;

/** Where each question lies, around the origin. */
export interface Points extends Pick<QuestionMap, "cluster" | "labels"> {
  dataset: string;
  layout: string;
  x: Float32Array;
  y: Float32Array;
  size: Point;
}

/** Pixels are `position * scale + offset`. */
export interface Projection {
  scale: number;
  offset: Point;
}

export const WEIGHTS = [
  { name: "meaning", label: "Meaning", detail: "Words used in similar ways" },
  { name: "structure", label: "Structure", detail: "Similar grammar and roles" },
  { name: "words", label: "Shared words", detail: "The very same words" },
  { name: "length", label: "Length", detail: "As many words" },
];
/** The one map that has weights. */
export const PAPER = "mavidsql";
/** As the address bar holds them, in hundredths. */
export const DEFAULT_WEIGHTS = "40,40,10,10";

export function centre(map: Pick<QuestionMap, "x" | "y">): Pick<Points, "x" | "y" | "size"> {
  const [[left = 0, right = 0], [top = 0, bottom = 0]] = [extent(map.x), extent(map.y)];
  const scale = EXTENT / (Math.max(right - left, bottom - top) || 1);
  return {
    x: new Float32Array(map.x).map((x) => (x - (left + right) / 2) * scale),
    y: new Float32Array(map.y).map((y) => (y - (top + bottom) / 2) * scale),
    size: [(right - left) * scale, (bottom - top) * scale],
  };
}

const maps = recentPromises<Points>(8);

/** Names one arrangement of the points. */
export const layoutOf = (map: string, weights: string): string => (map === PAPER ? `${map},${weights}` : map);

export function loadPoints(dataset: string, layout: string): Promise<Points> {
  return maps(`${dataset} ${layout}`, async () => {
    const [name, ...weights] = layout.split(",");
    const shares = weights.map((weight) => String(Number(weight) / 100));
    const query = Object.fromEntries(
      zip(
        WEIGHTS.map(({ name }) => name),
        shares,
      ),
    );
    const map = await api.map(dataset, name, query);
    return { ...map, ...centre(map), dataset, layout };
  });
}

/** One scale for both directions, since only distances mean anything. */
export function fit(size: Point, width: number, height: number, margin: number): Projection {
  const scale = Math.min((width - 2 * margin) / (size[0] || 1), (height - 2 * margin) / (size[1] || 1));
  return { scale, offset: [width / 2, height / 2] };
}

export const project = ([x, y]: Point, { scale, offset }: Projection): Point => [
  x * scale + offset[0],
  y * scale + offset[1],
];

export const unproject = ([x, y]: Point, { scale, offset }: Projection): Point => [
  (x - offset[0]) / scale,
  (y - offset[1]) / scale,
];

export function nearest(
  { x, y }: Pick<Points, "x" | "y">,
  rows: Rows,
  to: Point,
  within: number,
): number | undefined {
  let best: number | undefined;
  let least = within ** 2;
  for (let i = 0; i < rows.length; i++) {
    const distance = (x[rows[i]] - to[0]) ** 2 + (y[rows[i]] - to[1]) ** 2;
    if (distance < least) [best, least] = [rows[i], distance];
  }
  return best;
}
