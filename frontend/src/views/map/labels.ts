/** Sets each cluster's words in free space beside it. Where there is none, they wait for a closer zoom. */

import type { QuestionMap } from "@/api/types";
import { shorten } from "@/charts/text";

import { CELL, emptyPatch, grow, joinPatch, overlap } from "./occupancy";
import type { Box, Occupancy, Patch } from "./occupancy";
import { LARGEST_RADIUS } from "./raster";

type Cluster = QuestionMap["labels"][number];

export interface Label extends Cluster {
  lines: string[];
  box: Box;
}

const LONGEST_WORD = 18;
const FEWEST_IN_VIEW = 3;
/** In cells, as are the next four. Marks grow as the selection shrinks, and the labels stay where they are. */
const CLEARANCE = Math.ceil(LARGEST_RADIUS / CELL);
export const LINE_HEIGHT = 4;
const REACH = CLEARANCE + 2;
const BETWEEN_LABELS = 3;
const SMALLEST_PATCH = 6;
/** Of the points beside a label, the share that must be its own cluster's. */
const OWN_SHARE = 0.7;
const CELLS_PER_LABEL = 900;

/** The free box nearest to the patch's middle that no one could take for another cluster's. */
function findRoom(grid: Occupancy, cluster: Cluster, patch: Patch, [width, height]: number[], used: Box[]) {
  const [middleX, middleY] = [patch.sumX / patch.count, patch.sumY / patch.count];
  const around = grow(patch, REACH);
  const [lastLeft, lastTop] = [grid.columns - width - 1, grid.lines - height - 1];
  let best: Box | undefined;
  let least = Infinity;
  for (let top = Math.max(around.top - height, 1); top <= Math.min(around.bottom, lastTop); top++) {
    for (let left = Math.max(around.left - width, 1); left <= Math.min(around.right, lastLeft); left++) {
      const distance = (left + width / 2 - middleX) ** 2 + (top + height / 2 - middleY) ** 2;
      if (distance >= least) continue;
      const box = { left, top, right: left + width, bottom: top + height };
      if (grid.taken(grow(box, CLEARANCE))) continue;
      const near = grow(box, REACH);
      const beside = grid.taken(near);
      if (!beside || used.some((other) => overlap(box, other))) continue;
      if (grid.takenBy(near, cluster.first, cluster.last) >= OWN_SHARE * beside)
        [best, least] = [box, distance];
    }
  }
  return best;
}

/** `clusters` come largest first. `measure` gives a text's width in pixels. */
export function placeLabels(
  clusters: Cluster[],
  grid: Occupancy,
  reserved: Box[],
  measure: (text: string) => number,
): Label[] {
  const labels: Label[] = [];
  const used = [...reserved];
  for (const cluster of clusters) {
    if (labels.length * CELLS_PER_LABEL > grid.columns * grid.lines + 4 * CELLS_PER_LABEL) break;
    const { first, last } = cluster;
    const patch = grid.patches.slice(first, last + 1).reduce(joinPatch, emptyPatch());
    const span = Math.max(patch.right - patch.left, patch.bottom - patch.top);
    const outer = labels.filter((label) => label.first <= first && last <= label.last);
    // A part of a cluster that already has a label is worth its own only once it is large on the screen.
    if (patch.count < FEWEST_IN_VIEW || span < SMALLEST_PATCH * (outer.length ? 3 : 1)) continue;

    const words = cluster.words.filter((word) => !outer.some((label) => label.words.includes(word)));
    const shown = words.map((word) => shorten(word, LONGEST_WORD));
    const key = (each: string[]) => each.toSorted().join();
    // The same words in two places would tell neither from the other.
    if (!words.length || labels.some((label) => key(label.words) === key(words))) continue;
    for (const lines of words.length > 1 ? [[shown.join(" · ")], shown] : [shown]) {
      const size = [
        Math.ceil(Math.max(...lines.map((line) => measure(line))) / CELL),
        LINE_HEIGHT * lines.length - 1,
      ];
      const box = findRoom(grid, cluster, patch, size, used);
      if (!box) continue;
      labels.push({ first, last, words, lines, box });
      used.push(grow(box, BETWEEN_LABELS));
      break;
    }
  }
  return labels;
}
