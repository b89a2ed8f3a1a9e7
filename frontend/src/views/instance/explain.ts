import type { Instance, Part, VerdictDetail } from "@/api/types";
import { PARTS, RULES, STATUSES } from "@/wording";

type Subject = Pick<Instance, "verdicts" | "parts" | "differences">;

const list = new Intl.ListFormat("en-GB");

export function describeQuestion({ database, index, hardness, table_qa }: Instance): string {
  const kind = table_qa?.type ?? (hardness === "extra" ? "extra hard" : hardness);
  return [database, `#${index}`, kind].filter(Boolean).join(" · ");
}

function differingParts(parts: Part[] | null): string {
  return parts?.length
    ? `It differs from the gold in ${list.format(parts.map((part) => PARTS[part].label))}.`
    : "";
}

function cause(
  { correct, status, flags, exact_match: exact }: VerdictDetail,
  { parts, differences }: Subject,
): string[] {
  if (correct === null) return [STATUSES[status].meaning ?? ""];
  if (correct && flags.includes("lucky_pass"))
    return [
      "It is a lucky pass: it returns the gold's result on this database, but not on the counterexample.",
    ];
  if (correct && flags.includes("passed_by_tie")) {
    return [
      "The gold's LIMIT cuts through tied rows, and the prediction makes another valid choice among them.",
    ];
  }
  if (correct && flags.includes("gold_empty"))
    return ["Both queries return no rows, which is weak evidence that they agree."];
  if (correct)
    return [
      `The prediction returns the gold's result${exact === false ? ", though it is written another way" : ""}.`,
    ];
  const failure = flags.includes("extra_columns")
    ? "The prediction returns the gold's result, but with extra columns."
    : status === "ok"
      ? "The prediction's result is not the gold's."
      : (STATUSES[status].meaning ?? "");
  const likeliest = differences.at(0);
  const overlooked = exact && parts?.some((part) => part === "values" || part === "joins");
  return [
    failure,
    // The error of SQL that does not run is shown beneath.
    likeliest?.kind === "invalid_sql" ? "" : likeliest ? `It ${likeliest.message}.` : differingParts(parts),
    overlooked ? "Exact match passes it, because that ignores values and join conditions." : "",
  ];
}

/** Why the verdict is what it is, under the rule set on show. */
export function explain(subject: Subject): string {
  const [verdict, ...others] = subject.verdicts;
  const dissent = others
    .filter(({ correct }) => correct !== null && correct !== verdict.correct)
    .map(({ rules, correct }) => `The ${RULES[rules].label} rules call it ${correct ? "right" : "wrong"}.`);
  return [...cause(verdict, subject), ...dissent].filter(Boolean).join(" ");
}
