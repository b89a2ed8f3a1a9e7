/** Why golds are suspected, as a facet. It draws on every run, so it loads apart from a run's table. */

import { api } from "@/api/client";
import { recentPromises } from "@/api/requests";
import { sentenceCase } from "@/format";
import type { Term } from "@/wording";

import { bitFacet, type Facet } from "./facets";
import { facetFilter, listBriefly, type Filter } from "./filter";
import type { Source } from "./table";

const [KEY, TITLE] = ["suspicion", "Suspicious gold"];

/** Other kinds of reason go by their own names. */
const REASONS: Record<string, Term> = {
  any: { label: "Any reason", meaning: "Something casts doubt on the gold. Review ranks these." },
  runs_agree: { label: "Runs agree", meaning: "Several runs agree on another answer." },
  no_run_passes: { label: "No run passes", meaning: "None of the runs matches the gold." },
  gold_error: { label: "Fails", meaning: "The gold does not run, or is not of its type." },
  gold_empty: { label: "Empty", meaning: "The gold returns nothing." },
  gold_tie: { label: "Cuts a tie", meaning: "The gold's LIMIT cuts through tied rows." },
  missing_join_condition: { label: "Bare join", meaning: "The gold joins tables without a condition." },
};

const termFor = (name: string): Term => REASONS[name] ?? { label: sentenceCase(name.replaceAll("_", " ")) };

const facets = recentPromises<Facet>(2);

export const loadSuspicion = ({ dataset, revision }: Source): Promise<Facet> =>
  facets(`${dataset} ${revision}`, async () => {
    const { reason_names, reasons } = await api.suspicion(dataset);
    const names = ["any", ...reason_names];
    const bits = reasons.map((set) => set && (set << 1) | 1);
    return bitFacet(KEY, TITLE, names, bits, Object.fromEntries(names.map((name) => [name, termFor(name)])));
  });

export const suspicionFilter: Filter = {
  key: KEY,
  title: TITLE,
  describe: (clause) => listBriefly(clause.map((name) => termFor(name).label)),
  mask: async (clause, table) => facetFilter(await loadSuspicion(table)).mask(clause, table),
};
