import { count, percent, plural } from "@/format";
import type { Tally } from "@/selection/score";

export function describeTally({ total, scored, right }: Tally): string {
  const parts = [plural(total, "question")];
  if (scored) parts.push(`${count(scored - right)} wrong`, `${percent(right, scored)} right`);
  if (scored < total) parts.push(`${count(total - scored)} not scored`);
  return parts.join(" · ");
}
