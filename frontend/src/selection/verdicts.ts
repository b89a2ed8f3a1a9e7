/** Selecting questions by what other runs make of them. */

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { recentPromises } from "@/api/requests";
import type { Rules } from "@/api/types";

import { listBriefly, type Filter, type Mask } from "./filter";

const CONDITIONS = {
  "wrong-in": { title: "Wrong in", holds: (verdict: number) => verdict === 0 },
  "right-in": { title: "Right in", holds: (verdict: number) => verdict === 1 },
  "scored-in": { title: "Scored in", holds: (verdict: number) => verdict >= 0 },
};
type Condition = keyof typeof CONDITIONS;

/** Run ids, by what must hold in every one of them. It is also a part of Explore's address. */
export type VerdictQuery = Partial<Record<Condition, string[]>>;

const kept = recentPromises<Int8Array>(64);

const stored = (id: string) =>
  useLibrary()
    .datasets?.flatMap(({ runs }) => runs)
    .find((run) => run.id === id);

export const loadVerdicts = (run: string, rules: Rules): Promise<Int8Array> =>
  kept(
    `${run} ${stored(run)?.revision} ${rules}`,
    async () => new Int8Array((await api.verdicts(run, rules)).correct),
  );

export async function verdictMask(query: VerdictQuery, rules: Rules, size: number): Promise<Mask> {
  const mask = new Uint8Array(size).fill(1);
  for (const [key, runs] of Object.entries(query)) {
    const { holds } = CONDITIONS[key as Condition];
    for (const verdicts of await Promise.all(runs.map((run) => loadVerdicts(run, rules)))) {
      for (let row = 0; row < size; row++) if (!holds(verdicts[row])) mask[row] = 0;
    }
  }
  return mask;
}

const runName = (id: string) => stored(id)?.name ?? "a deleted run";

export const VERDICT_FILTERS = Object.entries(CONDITIONS).map(([key, { title }]): Filter => ({
  key,
  title,
  describe: (runs) => listBriefly(runs.map(runName)),
  mask: (runs, { rules, size }) => verdictMask({ [key]: runs }, rules, size),
}));
