import type { JobInfo } from "@/api/types";
import { dateTime, percent, sentenceCase } from "@/format";

export function describeProgress({ state, stage, done, total, created }: JobInfo): string {
  if (state === "queued") return "Waiting for earlier jobs";
  if (state !== "running") return `${sentenceCase(state)} · started ${dateTime(created)}`;
  return sentenceCase(stage ?? "starting") + (total ? ` · ${percent(done, total)}` : "…");
}
