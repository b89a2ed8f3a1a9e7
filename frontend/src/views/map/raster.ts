/** Stamps marks straight into a canvas's pixels: as paths, 100,000 of them would take too long. */

import type { Rows } from "@/selection/table";

import type { Points, Projection } from "./points";

export interface Pixels {
  width: number;
  height: number;
  /** Opaque RGBA. */
  data: Uint8ClampedArray;
  /** Room for a flag on each pixel. */
  taken: Uint8Array;
}

/** The pixels that a mark covers, as offsets into `Pixels.data`, and how much of each in 256ths. */
export interface Stamp {
  reach: number;
  offsets: Int32Array;
  coverage: Int32Array;
  colour: number[];
}

export const LARGEST_RADIUS = 4;
/** Marks smaller than this are so many that they cover each other. */
export const CROWDED_RADIUS = 1.3;

/** Smaller as there are more of them, and larger again as zooming thins them out. */
export const markRadius = (count: number, area: number): number =>
  Math.min(Math.max(0.28 * Math.sqrt(area / count), 0.8), LARGEST_RADIUS);

export function makeStamp(shape: "dot" | "cross", radius: number, colour: number[], width: number): Stamp {
  const reach = Math.ceil(radius * 1.2);
  const offsets: number[] = [];
  const coverage: number[] = [];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const fromCentre = Math.hypot(dx, dy);
      const fromDiagonal = Math.abs(Math.abs(dx) - Math.abs(dy)) / Math.SQRT2;
      const depth =
        shape === "dot"
          ? radius * 0.75 - fromCentre
          : Math.min(radius * 0.29 - fromDiagonal, radius * 1.45 - fromCentre);
      const share = Math.min(depth + 0.5, 1);
      if (share < 0.1) continue;
      offsets.push(4 * (dy * width + dx));
      coverage.push(Math.round(share * (shape === "dot" ? 220 : 256)));
    }
  }
  return { reach, offsets: new Int32Array(offsets), coverage: new Int32Array(coverage), colour };
}

export function stampRows(
  { width, height, data, taken }: Pixels,
  points: Pick<Points, "x" | "y">,
  { scale, offset: [left, top] }: Projection,
  rows: Rows,
  stampOf: (row: number) => Stamp,
): void {
  // A second mark on the same pixel would add nothing that can be seen.
  taken.fill(0);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const x = Math.round(points.x[row] * scale + left);
    const y = Math.round(points.y[row] * scale + top);
    if (x < 0 || y < 0 || x >= width || y >= height || taken[y * width + x]) continue;
    const { reach, offsets, coverage, colour } = stampOf(row);
    if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
    taken[y * width + x] = 1;
    const [red, green, blue] = colour;
    for (let pixel = 0; pixel < offsets.length; pixel++) {
      const at = 4 * (y * width + x) + offsets[pixel];
      data[at] += ((red - data[at]) * coverage[pixel]) >> 8;
      data[at + 1] += ((green - data[at + 1]) * coverage[pixel]) >> 8;
      data[at + 2] += ((blue - data[at + 2]) * coverage[pixel]) >> 8;
    }
  }
}
