import type { Tip } from "@/components/tooltip";
import { count, percent, plural } from "@/format";
import type { Tally } from "@/selection/score";

import type { Box } from "./legend";

export interface ChartButton {
  box: Box;
  tip: Tip;
  pressed: boolean;
  /** Where the buttons change places, this keeps the focus on the same one. */
  key?: string;
}

export function describeTally({ total, scored, right }: Tally): string {
  const parts = [plural(total, "question")];
  if (scored) parts.push(`${count(scored - right)} wrong`, `${percent(right, scored)} right`);
  if (scored < total) parts.push(`${count(total - scored)} not scored`);
  return parts.join(" · ");
}
