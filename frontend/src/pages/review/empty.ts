import type { DatasetInfo, QueueState } from "@/api/types";
import type { State } from "@/components/StateMessage.vue";
import { NO_PROOF } from "@/wording";

import type { List } from "./queue";

/** Why a list is empty, and where to go from there. */
export function emptyState(
  { runs }: DatasetInfo,
  { queue, list }: List,
  counts: Record<QueueState, number>,
  open: (list: List) => void,
): State {
  const to = (label: string, other: List) => ({ label, run: () => open(other) });
  const some = (state: string) => runs.some(({ verification }) => verification === state);
  if (list === "decided")
    return {
      text: "Nothing is decided yet. Decisions are listed here, where each can be restored.",
      action: to("Go to the open items", { queue, list: "open" }),
    };
  if (queue === "passes" && some("pending"))
    return {
      kind: "loading",
      text: "The runs are being verified. Lucky passes appear here as each finishes.",
    };
  if (queue === "passes" && some("stopped"))
    return {
      text: "Verification stopped, so there may be lucky passes that are not listed. Retry it under Jobs.",
    };
  if (counts.decided)
    return {
      text: "Everything in this queue is decided. Export the corrected dataset, or look over the decisions.",
      action: to("Show the decisions", { queue, list: "decided" }),
    };
  if (queue === "golds")
    return {
      text: "No gold looks suspicious. Add more runs: those that agree against a gold bring it here.",
    };
  return {
    text: some("verified")
      ? `No pass is refuted or rests on a tie. ${NO_PROOF}`
      : "Only SQL can be verified, so this queue stays empty.",
    action: to("Go to suspicious golds", { queue: "golds", list }),
  };
}
