import { range } from "d3-array";
import { expect, test } from "vitest";

import { placeLabels } from "./labels";
import { CELL, overlap, survey } from "./occupancy";
import { project, type Projection } from "./points";
import { LARGEST_RADIUS } from "./raster";

const [WIDTH, HEIGHT] = [400, 300];
// Four blocks of 5 × 5 points, in two pairs.
const rows = Uint32Array.from(range(100));
const cluster = range(100).map((row) => Math.floor(row / 25));
const points = {
  cluster,
  x: Float32Array.from(rows, (row) => [-22, 6, 120, 148][cluster[row]] + 4 * (row % 5)),
  y: Float32Array.from(rows, (row) => 4 * Math.floor((row % 25) / 5)),
};
const CLUSTERS = [
  { words: ["ships"], first: 0, last: 1 },
  { words: ["fruit"], first: 2, last: 3 },
  { words: ["ships", "ports"], first: 0, last: 0 },
  { words: ["crews", "ships"], first: 1, last: 1 },
];
const FAR: Projection = { scale: 1, offset: [100, 150] };
const NEAR: Projection = { scale: 4, offset: [200, 120] };

const labelsAt = (projection: Projection, measure = (text: string) => 6 * text.length) =>
  placeLabels(CLUSTERS, survey(points, rows, projection, WIDTH, HEIGHT), [], measure);

test("zooming in drops what is out of view, and names the parts by what is new in them", () => {
  expect(labelsAt(FAR).flatMap(({ lines }) => lines)).toEqual(["ships", "fruit"]);
  expect(labelsAt(NEAR).flatMap(({ lines }) => lines)).toEqual(["ships", "ports", "crews"]);
});

test("at any zoom, labels cover neither a mark nor each other, and stay in the frame", () => {
  for (const scale of range(0.5, 12, 0.25)) {
    const projection: Projection = { scale, offset: [120, 100] };
    const labels = labelsAt(projection);
    const marks = Array.from(rows, (row) => {
      const [x, y] = project([points.x[row], points.y[row]], projection).map((pixels) => pixels / CELL);
      const reach = LARGEST_RADIUS / CELL;
      return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
    });
    expect(labels.length).toBeGreaterThan(0);
    labels.forEach(({ box }, i) => {
      const others = [...marks, ...labels.slice(0, i).map((label) => label.box)];
      expect(others.filter((other) => overlap(box, other))).toEqual([]);
      const margins = [box.left, box.top, WIDTH / CELL - box.right, HEIGHT / CELL - box.bottom];
      expect(Math.min(...margins)).toBeGreaterThan(0);
    });
  }
});

test("a label with no room is left out", () => {
  expect(labelsAt(FAR, () => WIDTH)).toEqual([]);
});
