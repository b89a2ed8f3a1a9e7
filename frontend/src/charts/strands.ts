import { sum } from "d3-array";

import type { Tally } from "@/selection/score";

/** No line is drawn at full thickness for fewer questions than this. */
const FEWEST_FOR_THICKEST = 30;

/** The colours that a tally's questions take, and how many take each. */
export const verdictParts = ({ total, scored, right }: Tally) =>
  [
    { colour: "right", count: right },
    { colour: "wrong", count: scored - right },
    { colour: "neutral", count: total - scored },
  ].filter(({ count }) => count > 0);

/** A line as thick as the root of its count, split lengthwise by verdict so that the colours never mix. */
export function strands(tally: Tally, most: number, thickest: number, faint = false) {
  const weight = Math.sqrt(tally.total / Math.max(most, FEWEST_FOR_THICKEST));
  const parts = verdictParts(tally).map(({ colour, count }) => ({
    colour,
    width: Math.max((weight * thickest * count) / tally.total, 0.6),
  }));
  let edge = -sum(parts, ({ width }) => width) / 2;
  return parts.map(({ colour, width }) => ({
    colour,
    width,
    opacity: (0.3 + 0.6 * weight) * (faint ? 0.15 : 1),
    shift: (edge += width) - width / 2,
  }));
}
