import { computed, ref, watch } from "vue";

import { useRequest } from "@/api/requests";
import { useAddress } from "@/selection/address";
import type { Facet } from "@/selection/facets";
import { computedList } from "@/selection/selection";
import { keepRows, type Rows, type Table } from "@/selection/table";
import { loadTable } from "@/selection/tables";
import { RULES, runCaption } from "@/wording";

import { groupsIn } from "./heat";

/** One block of the heat map: a run, on all of its questions or on one table's. */
export interface Panel {
  title: string;
  table: Table;
  rows: Rows;
  /** Explore's clauses for those rows. */
  clauses: Record<string, string>;
}

const AT_A_TIME = 6;
const ALL = "";
/** Beside the dataset's own columns: those that depend on the question alone, the nearest to a category first. */
const GROUPINGS = [
  "feature",
  "hardness",
  "answer-type",
  "column-count",
  "column-type",
  "domain",
  "database",
  "type",
];

const isOwn = ({ key }: Facet) => key.startsWith("column.");
export const isCategory = ({ key }: Facet): boolean => key.toLowerCase() === "column.category";

function panelOf(table: Table, title: string, place?: Facet, name = ALL): Panel {
  if (!place || name === ALL) return { title, table, rows: table.rows, clauses: {} };
  const code = place.values.findIndex((value) => value.name === name);
  const rows = keepRows(table.rows, (row) => place.codes[row] === code);
  return { title, table, rows, clauses: { [place.key]: name } };
}

/** What the Checklist page's address asks for, as panels. */
export function usePanels() {
  const address = useAddress();
  const across = address.setting("across", "runs", ["runs", "tables"]);
  const [groupKey, onlyName] = [address.setting<string>("by", ""), address.setting<string>("on", ALL)];
  const limit = ref(AT_A_TIME);
  watch([across, () => address.dataset?.id], () => (limit.value = AT_A_TIME));

  const runs = computed(() => {
    const { dataset, run } = address;
    if (!dataset || !run) return [];
    return [run, ...(across.value === "runs" ? dataset.runs.filter(({ id }) => id !== run.id) : [])];
  });
  const shownIds = computedList(() => runs.value.slice(0, limit.value).map(({ id }) => id));
  const loaded = useRequest(
    [() => address.dataset?.id, () => address.dataset?.revision, () => shownIds.value, () => address.rules],
    (dataset, revision, ids, wanted) =>
      Promise.all(
        ids.map((run, i) => {
          const { scores } = runs.value[i];
          const { rules } = scores.find((score) => score.rules === wanted) ?? scores[0];
          return loadTable({ dataset, revision, run, rules });
        }),
      ),
  );
  const tables = computed(() =>
    loaded.reply?.[0]?.dataset === address.dataset?.id ? loaded.reply : undefined,
  );

  const facets = computed(() => Object.values(tables.value?.[0]?.facets ?? {}));
  const groupings = computed(() =>
    [
      ...facets.value.filter(isCategory),
      ...GROUPINGS.flatMap((key) => facets.value.filter((facet) => facet.key === key)),
      ...facets.value.filter((facet) => isOwn(facet) && !isCategory(facet)),
    ].filter((facet) => groupsIn(facet).length > 0),
  );
  const grouping = computed(
    () => groupings.value.find(({ key }) => key === groupKey.value) ?? groupings.value[0],
  );
  /** What a question is about: a checklist's table, or else its database. */
  const place = computed(() =>
    ["column.table", "database"]
      .flatMap((key) => facets.value.filter((facet) => facet.key === key))
      .find(({ values }) => values.length > 1),
  );
  const only = computed(() => place.value?.values.find(({ name }) => name === onlyName.value)?.name ?? ALL);
  const byTable = computed(() => across.value === "tables" && Boolean(place.value));

  const panels = computed(() => {
    const [all = [], where] = [tables.value, place.value];
    if (byTable.value && where) {
      return where.values.slice(0, limit.value).map(({ name, label }) => panelOf(all[0], label, where, name));
    }
    return all.map((table) => {
      const run = address.dataset?.runs.find(({ id }) => id === table.run);
      const name = run && address.dataset ? runCaption(run, address.dataset) : "";
      const title = table.rules === address.rules ? name : `${name} (${RULES[table.rules].label} rules)`;
      return panelOf(table, title, where, only.value);
    });
  });
  const hidden = computed(() =>
    Math.max((byTable.value ? (place.value?.values.length ?? 0) : runs.value.length) - limit.value, 0),
  );

  return {
    loaded,
    panels,
    across,
    groupings,
    grouping,
    groupKey,
    place,
    only: computed({ get: () => only.value, set: (name) => (onlyName.value = name) }),
    more: computed(() => Math.min(hidden.value, AT_A_TIME)),
    showMore: () => (limit.value += AT_A_TIME),
  };
}
