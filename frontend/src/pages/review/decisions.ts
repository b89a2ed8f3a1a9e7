import type { DecisionRequest, ReviewItem } from "@/api/types";
import { GOLD_ACTIONS } from "@/wording";

/** Taking a decision back is one too, and can be undone like the others. */
export type Decision = DecisionRequest | { action: "restore" };

export const DONE: Record<Decision["action"], string> = {
  keep: "Kept the gold of",
  confirm: "Kept the gold of",
  correct: "Corrected",
  accept: "Accepted an alternative for",
  exclude: "Excluded",
  restore: "Restored",
};

export const standing = ({ decision }: ReviewItem) => decision && GOLD_ACTIONS[decision.action ?? "keep"];

/** The steps that bring a question back to how this item has it, whatever was decided since. */
export function stepsBackTo({ decision, golds, original_golds }: ReviewItem): Decision[] {
  const steps: DecisionRequest[] = [];
  const extended = original_golds.every((gold, i) => gold === golds[i]);
  golds.forEach((gold, i) => {
    if (!extended && i === 0) steps.push({ action: "correct", gold });
    else if (!extended || i >= original_golds.length) steps.push({ action: "accept", gold });
  });
  if (decision?.action === "keep" || decision?.action === "exclude") steps.push({ action: decision.action });
  if (decision?.confirmed) steps.push({ action: "confirm" });
  return [{ action: "restore" }, ...steps.map((step) => ({ ...step, note: decision?.note }))];
}

/** What a decision does to a list before the server has heard of it. */
export interface Edit {
  item: ReviewItem;
  /** Where the item goes back in. Without one, it leaves. */
  position?: number;
}

export const withEdits = (items: ReviewItem[], edits: Edit[]): ReviewItem[] =>
  edits.reduce((edited, { item, position }) => {
    const others = edited.filter(({ index }) => index !== item.index);
    return position === undefined ? others : others.toSpliced(position, 0, item);
  }, items);
