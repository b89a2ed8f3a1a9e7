import { computed, watch } from "vue";
import type { RouteLocationRaw } from "vue-router";

import { useAddress } from "@/selection/address";

import { defaultPair, rankRuns, type Pair } from "./ranking";

export type Role = keyof Pair;
export const ROLES: Role[] = ["baseline", "candidate"];

/** The ranked runs, and the two that the address sets head to head. */
export function usePair() {
  const address = useAddress();
  const ranked = computed(() =>
    address.dataset && address.rules ? rankRuns(address.dataset, address.rules) : [],
  );

  const pair = computed<Pair | undefined>(() => {
    const { dataset, run } = address;
    if (!dataset || !run) return undefined;
    const [baseline, candidate] = ROLES.map((role) =>
      ranked.value.find(({ id }) => id === address.one(role)),
    );
    // After a change of run on another page, that run is the one to compare.
    if (baseline && candidate && baseline !== candidate && [baseline.id, candidate.id].includes(run.id)) {
      return { baseline, candidate };
    }
    return defaultPair(dataset, ranked.value, run.id);
  });

  // A link must name its pair, or it would show another one after the next import.
  watch(
    () => [address.query, pair.value],
    () => {
      const { baseline, candidate } = pair.value ?? {};
      if (!baseline || !candidate || !address.one("run")) return;
      if (address.one("baseline") === baseline.id && address.one("candidate") === candidate.id) return;
      address.update({ baseline: baseline.id, candidate: candidate.id }, { replace: true });
    },
    { immediate: true },
  );

  /** Choosing the other of the two swaps them. */
  function choose(role: Role, id: string): void {
    if (!pair.value) return;
    const other = role === "baseline" ? "candidate" : "baseline";
    const ids = { [role]: id, [other]: pair.value[pair.value[other].id === id ? role : other].id };
    // Another run may have other rules by default.
    address.update({ ...ids, run: ids.candidate, rules: address.rules ?? null });
  }

  return { ranked, pair, choose };
}

/** Explore, on this run's answers to just these questions. The pair goes along, for the way back. */
export function inExplore(run: string, filters: Record<string, string | string[]>): RouteLocationRaw {
  const { dataset, rules, one } = useAddress();
  const pair = Object.fromEntries(ROLES.map((role) => [role, one(role)]));
  return { name: "Explore", query: { dataset: dataset?.id, run, rules, ...filters, ...pair } };
}
