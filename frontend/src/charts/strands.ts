import { sum } from "d3-array";

import type { Tally } from "@/selection/score";

import { paint } from "./legend";

/** No line is drawn at full thickness for fewer questions than this. */
const FEWEST_FOR_THICKEST = 30;

/** A line as thick as the root of its count, split lengthwise by verdict so that the colours never mix. */
export function strands({ total, scored, right }: Tally, most: number, thickest: number) {
  const weight = Math.sqrt(total / Math.max(most, FEWEST_FOR_THICKEST));
  const parts = [
    { colour: "right", count: right },
    { colour: "wrong", count: scored - right },
    { colour: "neutral", count: total - scored },
  ]
    .filter(({ count }) => count > 0)
    .map(({ colour, count }) => ({ colour, width: Math.max((weight * thickest * count) / total, 0.6) }));
  let edge = -sum(parts, ({ width }) => width) / 2;
  return parts.map(({ colour, width }) => ({
    stroke: paint(colour),
    width,
    opacity: 0.3 + 0.6 * weight,
    shift: (edge += width) - width / 2,
  }));
}
