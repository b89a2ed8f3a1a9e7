import type { Tally } from "@/selection/score";

import { paint } from "./legend";

/** A line for each verdict in a tally, as thick as the root of its count. Failures are drawn last. */
export function strands({ total, scored, right }: Tally, most: number, thickest: number) {
  return [
    { colour: "neutral", count: total - scored },
    { colour: "right", count: right },
    { colour: "wrong", count: scored - right },
  ]
    .filter(({ count }) => count > 0)
    .map(({ colour, count }) => {
      const weight = Math.sqrt(count / most);
      return {
        stroke: paint(colour),
        "stroke-width": Math.max(weight * thickest, 0.6).toFixed(1),
        "stroke-opacity": (0.22 + 0.5 * weight).toFixed(2),
      };
    });
}
