import { api } from "@/api/client";

import type { Facet } from "./facets";
import type { Rows, Table } from "./table";

/** One entry per question: 1 where it is let through. */
export type Mask = Uint8Array;

/** Gives meaning to one key of the address bar. A clause is the values under that key. */
export interface Filter {
  key: string;
  title: string;
  /** For a filter whose rows can change within a run: it differs whenever they may. */
  revision?: () => number;
  describe(clause: string[]): string;
  mask(clause: string[], table: Table): Mask | Promise<Mask>;
}

export function maskOf(table: Table, keep: (row: number) => boolean): Mask {
  const mask = new Uint8Array(table.size);
  for (let row = 0; row < mask.length; row++) if (keep(row)) mask[row] = 1;
  return mask;
}

/** Lets a row through if its code is wanted. */
export function maskOfCodes(codes: Int32Array | Uint32Array, wanted: boolean[]): Mask {
  const mask = new Uint8Array(codes.length);
  for (let row = 0; row < mask.length; row++) if (codes[row] >= 0 && wanted[codes[row]]) mask[row] = 1;
  return mask;
}

function keepMasked(rows: Rows, mask: Mask): Rows {
  const kept = new Uint32Array(rows.length);
  let length = 0;
  for (let i = 0; i < rows.length; i++) {
    kept[length] = rows[i];
    length += mask[rows[i]];
  }
  return kept.subarray(0, length);
}

export const intersect = (rows: Rows, masks: Mask[]): Rows => masks.reduce(keepMasked, rows);

export function listBriefly(items: string[]): string {
  return items.length > 3 ? `${items.slice(0, 2).join(", ")} and ${items.length - 2} more` : items.join(", ");
}

export function facetFilter({ key, title, values, codes, members, narrows }: Facet): Filter {
  return {
    key,
    title,
    describe: (clause) =>
      listBriefly(clause.map((name) => values.find((value) => value.name === name)?.label ?? name)),
    mask(clause) {
      const wanted = members.map((own) => {
        const has = (name: string) => own.some((value) => values[value].name === name);
        return narrows ? clause.every(has) : clause.some(has);
      });
      return maskOfCodes(codes, wanted);
    },
  };
}

export const searchFilter: Filter = {
  key: "search",
  title: "Search",
  describe: ([text]) => text,
  async mask([text], table) {
    const mask = new Uint8Array(table.size);
    for (const row of (await api.search(table.run, text)).indexes) mask[row] = 1;
    return mask;
  },
};
