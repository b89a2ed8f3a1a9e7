import type { Instance } from "@/api/types";
import { ANSWER_STATUSES, ANSWER_TYPES } from "@/wording";

export type AnswerInstance = Instance & { table_qa: NonNullable<Instance["table_qa"]> };

export const isAnswer = (instance: Instance): instance is AnswerInstance => instance.table_qa !== null;

/** As Python prints it, since a KeyError's message alone is only the key. */
export const describeError = ({ table_qa, verdicts }: AnswerInstance): string =>
  [table_qa.error_kind, verdicts[0].error].filter(Boolean).join(": ");

/** Why the verdict is what it is, under the rule set on show. */
export function explainAnswer({ verdicts: [{ correct, status }], table_qa }: AnswerInstance): string {
  const subject = table_qa.produced_answer === null ? "The answer" : "The code runs, and its value";
  if (correct) return `${subject} matches the gold.`;
  if (status === "ok") return `${subject} is not the gold's.`;
  if (status !== "format_error") return ANSWER_STATUSES[status].meaning ?? "";
  if (table_qa.error_kind) return `The code ends in ${table_qa.error_kind}.`;
  return `${subject} cannot be read as a ${ANSWER_TYPES[table_qa.type].label.toLowerCase()}.`;
}
