import type { Excerpt, Findings, RowMark } from "@/api/types";
import { count, plural } from "@/format";
import type { Side } from "@/selection/table";
import { STATUSES, type Term } from "@/wording";

export const ROW_MARKS: Record<Exclude<RowMark, "same">, Required<Term>> = {
  missing: { label: "missing", meaning: "The prediction lacks these rows." },
  extra: { label: "extra", meaning: "The gold lacks these rows." },
  moved: { label: "moved", meaning: "Both have these rows, but in another order." },
  tied: { label: "tied", meaning: "These rows tie on the gold's sort key, so either choice is right." },
  repeat: { label: "repeat", meaning: "These rules ignore how often a row occurs." },
};

/** The whole result's size, and how much of it is on show. */
export function describeSize({ rows, length, columns, width }: Excerpt): string {
  const shown = [
    ...(rows.length === length ? [] : [count(rows.length)]),
    ...(columns.length === width ? [] : [plural(columns.length, "column")]),
  ];
  const size = length === null ? "Too many rows to count" : plural(length, "row");
  return shown.length ? `${size}, ${shown.join(" and ")} shown` : size;
}

export function whyNoResult({ status }: Findings["verdict"], side: Side): string {
  if (status === "gold_error") return `The ${side} does not run.`;
  return STATUSES[status].meaning ?? "";
}

export function blankLines({ ordered, ...sides }: Findings, side: Side): number {
  const marked = (excerpt: Excerpt | null) => excerpt?.rows.filter(({ mark }) => mark !== "same").length ?? 0;
  return ordered ? 0 : Math.max(marked(sides.gold), marked(sides.prediction)) - marked(sides[side]);
}
