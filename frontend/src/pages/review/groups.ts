/** The runs' answers to one question, grouped by agreement. */

import { groups, sort } from "d3-array";

import type { QueueName, ReviewAnswer } from "@/api/types";
import { ANSWER_STATUSES, FLAGS, STATUSES } from "@/wording";

export interface AnswerGroup {
  title: string;
  answers: ReviewAnswer[];
}

/** As the answer would stand in place of a gold. A table of rows, or code that failed, cannot. */
export const asGold = ({ kind, prediction, produced_answer }: ReviewAnswer): string | null =>
  kind === "code" ? produced_answer : kind === "rows" ? null : prediction;

export const isAcceptable = (answer: ReviewAnswer): boolean =>
  asGold(answer) !== null && answer.verdict.status === "ok" && (answer.doubtful || !answer.verdict.correct);

function titleOf([{ verdict, doubtful, kind }, ...others]: ReviewAnswer[]): string {
  if (doubtful) return FLAGS[verdict.flags.includes("lucky_pass") ? "lucky_pass" : "passed_by_tie"].label;
  if (verdict.correct) return "Matches the gold";
  if (verdict.correct === null) return "Not scored";
  if (verdict.status !== "ok") return (kind === "sql" ? STATUSES : ANSWER_STATUSES)[verdict.status].label;
  return others.length ? `${others.length + 1} runs agree` : "Another answer";
}

function likeness({ verdict, doubtful, answer_digest, prediction }: ReviewAnswer): string {
  // Doubtful passes agree on this database, and may each go wrong in a way of their own.
  if (doubtful) return `doubtful ${prediction}`;
  if (verdict.correct) return "right";
  if (verdict.correct === false && verdict.status !== "ok") return verdict.status;
  return `other ${answer_digest ?? prediction}`;
}

/** What the queue is about comes first, and then the larger group. */
export function groupAnswers(answers: ReviewAnswer[], queue: QueueName): AnswerGroup[] {
  function rank({ verdict, doubtful }: ReviewAnswer): number {
    if (doubtful) return (queue === "passes" ? 0 : 3) + Number(!verdict.counterexample);
    return verdict.correct ? 5 : verdict.status === "ok" ? 2 : 6;
  }
  const alike = groups(answers, likeness).map(([, own]) => ({ title: titleOf(own), answers: own }));
  return sort(
    alike,
    (group) => rank(group.answers[0]),
    (group) => -group.answers.length,
  );
}
