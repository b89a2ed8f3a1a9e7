import { rollups } from "d3-array";

import type { TraitInfo } from "@/api/types";

/** The part of Explore's address that selects the questions with all these traits. */
export const traitQuery = (traits: TraitInfo[]): Record<string, string[]> =>
  Object.fromEntries(
    rollups(
      traits,
      (alike) => alike.map(({ label }) => label),
      ({ facet }) => facet,
    ),
  );
