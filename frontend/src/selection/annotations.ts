/** The user's own verdicts, tags and notes, as facets that stand apart from the computed ones. */

import type { Annotations } from "@/api/annotations";
import type { Annotation } from "@/api/types";
import { USER_VERDICTS, type Term } from "@/wording";

import type { Facet } from "./facets";
import { facetFilter, listBriefly, type Filter } from "./filter";

interface Aspect {
  key: string;
  title: string;
  /** Without them, the values are whatever occurs. */
  terms?: Record<string, Term>;
  valuesOf: (own?: Annotation) => string[];
}

const ASPECTS: Aspect[] = [
  {
    key: "your-verdict",
    title: "Your verdict",
    terms: {
      ...USER_VERDICTS,
      outdated: { label: "Outdated", meaning: "The prediction or gold has changed since you judged it." },
      none: { label: "None yet" },
    },
    valuesOf: (own) => [own?.verdict ?? (own?.outdated ? "outdated" : "none")],
  },
  { key: "tag", title: "Your tags", valuesOf: (own) => own?.tags ?? [] },
  {
    key: "note",
    title: "Your notes",
    terms: { yes: { label: "With a note" } },
    valuesOf: (own) => (own?.note ? ["yes"] : []),
  },
];

function facetOf({ key, title, terms, valuesOf }: Aspect, annotations: Annotations, size: number): Facet {
  const held = [undefined, ...annotations.values()].map((own) => valuesOf(own));
  const names = terms ? Object.keys(terms) : [...new Set(held.flat())].sort();
  const codes = new Int32Array(size);
  [...annotations.keys()].forEach((index, i) => (codes[index] = i + 1));
  return {
    key,
    title,
    values: names.map((name) => ({ name, ...(terms?.[name] ?? { label: name }) })),
    ordered: Boolean(terms),
    codes,
    members: held.map((values) => values.map((value) => names.indexOf(value))),
  };
}

/** Only those that the user has put something in. */
export function annotationFacets(annotations: Annotations, size: number): Record<string, Facet> {
  const used = ASPECTS.filter(({ valuesOf }) =>
    [...annotations.values()].some((own) => valuesOf(own).join() !== valuesOf().join()),
  );
  return Object.fromEntries(used.map((aspect) => [aspect.key, facetOf(aspect, annotations, size)]));
}

export const annotationFilters = (
  revision: () => number,
  load: (run: string) => Promise<Annotations>,
): Filter[] =>
  ASPECTS.map((aspect) => ({
    key: aspect.key,
    title: aspect.title,
    revision,
    describe: (clause) => listBriefly(clause.map((name) => aspect.terms?.[name]?.label ?? name)),
    mask: async (clause, table) =>
      facetFilter(facetOf(aspect, await load(table.run), table.size)).mask(clause, table),
  }));
