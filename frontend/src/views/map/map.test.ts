import { range } from "d3-array";
import { polygonContains } from "d3-polygon";
import { expect, test } from "vitest";

import { exampleTable } from "@/selection/example";
import { tallyBy } from "@/selection/score";

import { colourBy } from "./colours";
import { insideOf, readLasso, writeLasso } from "./lasso";
import { centre, fit, nearest, project, unproject, type Point } from "./points";
import { makeStamp, stampRows } from "./raster";

const points = centre({ x: [-3, 1, 5], y: [10, 12, 11] });

test("the map fits its box without being stretched", () => {
  const projection = fit(points.size, 420, 300, 10);
  const pixels = range(3).map((row) => project([points.x[row], points.y[row]], projection));
  expect(pixels).toEqual([
    [10, 100],
    [210, 200],
    [410, 150],
  ]);
  expect(unproject([410, 150], projection)).toEqual([5000, 0]);
});

test("a single question lies in the middle", () => {
  const { x, y, size } = centre({ x: [7], y: [7] });
  expect(project([x[0], y[0]], fit(size, 200, 100, 10))).toEqual([100, 50]);
});

test("hovering finds the nearest of the given rows, if it is near enough", () => {
  expect(nearest(points, Uint32Array.of(0, 1, 2), [4000, 0], 9000)).toBe(2);
  expect(nearest(points, Uint32Array.of(0, 1), [4000, 0], 9000)).toBe(1);
  expect(nearest(points, Uint32Array.of(0, 1), [4000, 0], 100)).toBeUndefined();
});

test("a lasso that crosses itself holds what a plain test of each point finds", () => {
  const scatter = (i: number): Point => [100 * Math.sin(i * i), 100 * Math.cos(3 * i * i)];
  for (const corners of [0, 1, 2, 3, 7, 40]) {
    const outline = range(corners).map(scatter);
    const spots = range(50, 550).map(scatter);
    const inside = insideOf(outline);
    expect(spots.filter((spot) => inside(...spot))).toEqual(
      spots.filter((spot) => corners > 0 && polygonContains(outline, spot)),
    );
  }
});

test("a long lasso keeps its shape in a short address", () => {
  const circle = range(0, 2 * Math.PI, 0.01).map((angle): Point => [
    1000 * Math.cos(angle),
    1000 * Math.sin(angle),
  ]);
  const clause = writeLasso({ layout: "wording", outline: circle });
  const inside = insideOf(readLasso(clause).outline);
  expect(clause.join().length).toBeLessThan(500);
  expect(circle.every(([x, y]) => inside(0.98 * x, 0.98 * y) && !inside(1.02 * x, 1.02 * y))).toBe(true);
});

test("a damaged lasso selects nothing", () => {
  expect(insideOf(readLasso(["wording", "oops"]).outline)(0, 0)).toBe(false);
});

test("the commonest databases get a colour each, and the rest share one", () => {
  const table = exampleTable([..."abcdefghii"].map((database) => ({ database })));
  const facet = table.facets.database;
  const { legend, tokens } = colourBy(facet, tallyBy(facet, table.correct, table.rows), table.size);
  expect(legend.map(({ label }) => label)).toEqual([..."iabcdef", "All others"]);
  expect(new Set(tokens).size).toBe(8);
});

test("a cross covers the diagonals, a dot the middle, and neither wraps round the edge", () => {
  function inked(shape: "dot" | "cross", x: number) {
    const pixels = {
      width: 21,
      height: 21,
      data: new Uint8ClampedArray(4 * 21 * 21),
      taken: new Uint8Array(21 * 21),
    };
    const stamp = makeStamp(shape, 5, [255, 0, 0], 21);
    const place = { x: Float32Array.of(x), y: Float32Array.of(10) };
    stampRows(pixels, place, { scale: 1, offset: [0, 0] }, Uint32Array.of(0), () => stamp);
    return (column: number, line: number) => pixels.data[4 * (21 * line + column)] > 128;
  }
  expect([inked("cross", 10)(14, 14), inked("cross", 10)(13, 10)]).toEqual([true, false]);
  expect([inked("dot", 10)(14, 14), inked("dot", 10)(13, 10)]).toEqual([false, true]);
  expect(inked("dot", 20)(0, 11)).toBe(false);
});
