import { defineStore } from "pinia";
import { computed, watch } from "vue";
import { useRouter, type LocationQuery } from "vue-router";

import { useLibrary } from "@/api/library";

/** Keys to set, or with null to remove. */
export type Changes = Record<string, string | string[] | null>;

/** All that Explore shows follows from the address bar, so links, reloads and Back just work. */
export const useAddress = defineStore("address", () => {
  const router = useRouter();
  const library = useLibrary();
  /** Whether the open page shows a run, as Explore does. */
  const exploring = computed(() => router.currentRoute.value.meta.showsRun === true);
  /** That page's query; it is kept while a page of another kind is open. */
  const query = computed<LocationQuery>((kept) =>
    exploring.value ? router.currentRoute.value.query : (kept ?? {}),
  );

  const all = (key: string): string[] => [query.value[key] ?? []].flat().filter((value) => value !== null);
  const one = (key: string): string | undefined => all(key)[0];

  function update(changes: Changes, { replace = false } = {}): void {
    const entries = Object.entries({ ...query.value, ...changes }).filter(([, value]) => value !== null);
    const name = exploring.value ? router.currentRoute.value.name : "Explore";
    void router.push({ name, query: Object.fromEntries(entries), replace });
  }

  /** A view's option. Its default is left out of the address, and stands in for a value not allowed. */
  function setting<Value extends string>(key: string, fallback: Value, allowed?: readonly Value[]) {
    return computed<Value>({
      get() {
        const value = (one(key) ?? fallback) as Value;
        return !allowed || allowed.includes(value) ? value : fallback;
      },
      set: (value) => update({ [key]: value === fallback ? null : value }),
    });
  }

  const named = <Item extends { id: string }>(key: string, items: Item[] = [], fallback = items.at(0)) =>
    one(key) ? items.find(({ id }) => id === one(key)) : fallback;
  const dataset = computed(() => {
    const newestWithSqlRuns = library.datasets?.find(({ runs, table_qa }) => runs.length && !table_qa);
    return named("dataset", library.datasets, newestWithSqlRuns);
  });
  const run = computed(() => named("run", dataset.value?.runs));
  const rules = computed(() => {
    const scores = run.value?.scores ?? [];
    return (scores.find((score) => score.rules === one("rules")) ?? scores.at(0))?.rules;
  });

  // A link must name its run, or it would show another one after the next import.
  watch(
    [query, run, exploring],
    () => {
      if (!exploring.value || !dataset.value || !run.value || (one("dataset") && one("run"))) return;
      update({ dataset: dataset.value.id, run: run.value.id }, { replace: true });
    },
    { immediate: true },
  );

  /** Under the same rules, which need not be that run's first. */
  const showRun = (id: string) => update({ run: id, rules: rules.value ?? null });

  return { query, exploring, dataset, run, rules, all, one, update, setting, showRun };
});
