import type { Filter } from "@/selection/filter";
import { suspicionFilter } from "@/selection/suspicion";
import { SIDES } from "@/selection/table";
import { VERDICT_FILTERS } from "@/selection/verdicts";

import { patternFilter } from "./comparison/patterns";
import { lassoFilter } from "./map/lasso";
import { similarFilter } from "./map/similar";
import { METRIC_FILTERS } from "./metrics/ranges";
import { tokenCountFilter } from "./similarity/layout";
import { partsFilter } from "./statistics/upset";

/** The clauses that views publish, beside the facets and the search. */
export const VIEW_FILTERS: Filter[] = [
  ...VERDICT_FILTERS,
  suspicionFilter,
  lassoFilter,
  similarFilter,
  partsFilter,
  ...SIDES.map(tokenCountFilter),
  ...SIDES.map(patternFilter),
  ...METRIC_FILTERS,
];
