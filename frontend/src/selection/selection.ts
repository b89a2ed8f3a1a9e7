import { defineStore } from "pinia";
import { computed, type ComputedRef } from "vue";
import { useRouter } from "vue-router";

import { useAnnotations } from "@/api/annotations";
import { recentPromises, useRequest } from "@/api/requests";
import { VIEW_FILTERS } from "@/views/filters";

import { useAddress, type Changes } from "./address";
import { annotationFilters } from "./annotations";
import { facetFilter, intersect, searchFilter, type Mask } from "./filter";
import { emptyTally, failuresFirst, tally } from "./score";
import type { Rows, Table } from "./table";
import { loadTable } from "./tables";

const masks = recentPromises<Mask>(64);

const sameItems = <Item>(a: Item[], b: Item[]) =>
  a.length === b.length && a.every((item, i) => item === b[i]);

/** Like `computed`, but those who depend on it are left alone while its items stay the same. */
export function computedList<Item>(list: () => Item[]): ComputedRef<Item[]> {
  return computed((old) => {
    const fresh = list();
    return old && sameItems(old, fresh) ? old : fresh;
  });
}

/** The one selection. Views never talk to each other: each publishes clauses here, and reads rows. */
export const useSelection = defineStore("selection", () => {
  const address = useAddress();
  const route = useRouter().currentRoute;
  const annotations = useAnnotations();

  const loaded = useRequest(
    [
      () => address.dataset?.id,
      // On Review every decision brings a revision, whose table nobody would see.
      () => (route.value.name === "Review" ? undefined : address.dataset?.revision),
      () => address.run?.id,
      () => address.rules,
    ],
    (dataset, revision, run, rules) => loadTable({ dataset, revision, run, rules }),
  );

  const filters = computed(() => [
    searchFilter,
    ...Object.values(loaded.reply?.facets ?? {}).map(facetFilter),
    ...VIEW_FILTERS,
    ...annotationFilters(() => annotations.revision, annotations.of),
  ]);
  const clauses = computed(() =>
    filters.value
      .map((filter) => ({ filter, values: address.all(filter.key) }))
      .filter(({ values }) => values.length > 0)
      .map((clause) => ({ ...clause, revision: clause.filter.revision?.() })),
  );

  // The table and its masks change in one step, so no view ever mixes two runs.
  const applied = useRequest(
    [() => (loaded.reply?.dataset === address.dataset?.id ? loaded.reply : undefined), () => clauses.value],
    async (table, active) => {
      const pending = active.map(async ({ filter, values, revision }) => {
        const name = JSON.stringify([table.run, table.revision, table.rules, filter.key, revision, values]);
        return { key: filter.key, mask: await masks(name, async () => filter.mask(values, table)) };
      });
      return { table, masks: await Promise.all(pending) };
    },
  );
  const table = computed(() => applied.reply?.table);

  /** Each further value of such a facet takes rows away, so its own view must count what is left. */
  const narrows = (key: string) => table.value?.facets[key]?.narrows;
  const masksExcept = (keys: string[]) =>
    computedList(() =>
      (applied.reply?.masks ?? [])
        .filter(({ key }) => !keys.includes(key) || narrows(key))
        .map(({ mask }) => mask),
    );
  const everyMask = masksExcept([]);
  // Most views have no clause of their own, and so ask for the same rows one after another.
  let last: { table?: Table; masks: Mask[]; rows: Rows } = { masks: [], rows: new Uint32Array() };
  function rowsUnder(own: Mask[]): Rows {
    if (last.table !== table.value || !sameItems(last.masks, own)) {
      last = { table: table.value, masks: own, rows: intersect(table.value?.rows ?? new Uint32Array(), own) };
    }
    return last.rows;
  }
  const rows = computed(() => rowsUnder(everyMask.value));

  /** The rows in the order that they are read in: failures first. */
  const listed = computed(() =>
    table.value ? failuresFirst(table.value.correct, rows.value).order : rows.value,
  );

  /** The rows for a view: it ignores its own clauses, so that it still shows what else could be chosen. */
  function rowsExcept(...keys: string[]): ComputedRef<Rows> {
    const others = masksExcept(keys);
    return computed(() => rowsUnder(others.value));
  }

  const clause = (key: string) => computedList(() => address.all(key));

  /** `replace` is for the later steps of one drag, which should take a single Back to undo. */
  function publish(key: string, values: string[], { replace = false } = {}): void {
    address.update({ [key]: values.length ? values : null }, { replace });
  }

  function toggle(key: string, value: string): void {
    const values = address.all(key);
    publish(key, values.includes(value) ? values.filter((other) => other !== value) : [...values, value]);
  }

  /** Clears every clause, and makes these changes in the same step. */
  function replace(wanted: Changes): void {
    address.update({
      ...Object.fromEntries(clauses.value.map(({ filter }) => [filter.key, null])),
      ...wanted,
    });
  }

  return {
    table,
    rows,
    listed,
    clauses,
    hasUnscored: computed(() => {
      const { total, scored } = table.value ? tally(table.value.correct, table.value.rows) : emptyTally();
      return scored < total;
    }),
    loading: computed(() => loaded.loading || applied.loading),
    error: computed(() => loaded.error ?? applied.error),
    retry: () => (loaded.error ? loaded.retry() : applied.retry()),
    rowsExcept,
    clause,
    publish,
    toggle,
    replace,
    clear: () => replace({}),
  };
});
