/** Which parts of the screen hold points, on a coarse grid, and of which cluster. */

import type { Rows } from "@/selection/table";

import type { Points, Projection } from "./points";

/** In pixels. */
export const CELL = 3;

/** In cells; `right` and `bottom` lie just outside. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The part of a cluster that is in view. */
export interface Patch extends Box {
  count: number;
  sumX: number;
  sumY: number;
}

export const emptyPatch = (): Patch => ({
  ...{ left: Infinity, top: Infinity, right: 0, bottom: 0 },
  ...{ count: 0, sumX: 0, sumY: 0 },
});

export function joinPatch(patch: Patch, other: Patch): Patch {
  patch.left = Math.min(patch.left, other.left);
  patch.top = Math.min(patch.top, other.top);
  patch.right = Math.max(patch.right, other.right);
  patch.bottom = Math.max(patch.bottom, other.bottom);
  patch.count += other.count;
  patch.sumX += other.sumX;
  patch.sumY += other.sumY;
  return patch;
}

export const grow = ({ left, top, right, bottom }: Box, by: number): Box => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

export const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function survey(
  points: Pick<Points, "x" | "y" | "cluster">,
  rows: Rows,
  { scale, offset }: Projection,
  width: number,
  height: number,
) {
  const [columns, lines] = [Math.floor(width / CELL), Math.floor(height / CELL)];
  const owners = new Int32Array(columns * lines).fill(-1);
  const patches: Patch[] = [];
  for (const row of rows) {
    const x = Math.floor((points.x[row] * scale + offset[0]) / CELL);
    const y = Math.floor((points.y[row] * scale + offset[1]) / CELL);
    if (x < 0 || y < 0 || x >= columns || y >= lines) continue;
    const cluster = (owners[y * columns + x] = points.cluster[row]);
    const cell = { left: x, top: y, right: x + 1, bottom: y + 1, count: 1, sumX: x, sumY: y };
    joinPatch((patches[cluster] ??= emptyPatch()), cell);
  }

  // A summed-area table, which counts the cells in any box in one step.
  const stride = columns + 1;
  const sums = new Int32Array(stride * (lines + 1));
  for (let y = 0; y < lines; y++) {
    for (let x = 0, inLine = 0; x < columns; x++) {
      if (owners[y * columns + x] >= 0) inLine++;
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + inLine;
    }
  }
  const clip = (box: Box): Box => ({
    left: Math.max(box.left, 0),
    top: Math.max(box.top, 0),
    right: Math.min(box.right, columns),
    bottom: Math.min(box.bottom, lines),
  });

  function taken(box: Box): number {
    const { left, top, right, bottom } = clip(box);
    const above = sums[top * stride + right] - sums[top * stride + left];
    return sums[bottom * stride + right] - sums[bottom * stride + left] - above;
  }

  function takenBy(box: Box, first: number, last: number): number {
    const { left, top, right, bottom } = clip(box);
    let count = 0;
    for (let y = top; y < bottom; y++) {
      for (let at = y * columns + left; at < y * columns + right; at++) {
        if (owners[at] >= first && owners[at] <= last) count++;
      }
    }
    return count;
  }

  return { columns, lines, patches, taken, takenBy };
}

export type Occupancy = ReturnType<typeof survey>;
