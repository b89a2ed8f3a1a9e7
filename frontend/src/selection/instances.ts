import { api } from "@/api/client";
import { recentPromises } from "@/api/requests";
import type { Instance } from "@/api/types";

import type { Source } from "./table";

const instances = recentPromises<Instance>(2000);

/** The text of some rows. Those not seen lately are fetched in one request. */
export function loadInstances({ run, revision, rules }: Source, rows: number[]): Promise<Instance[]> {
  const missing: number[] = [];
  // It starts once the loop below has listed what is missing.
  let page: Promise<Instance[]> | undefined;
  return Promise.all(
    rows.map((row) =>
      instances(`${run} ${revision} ${rules} ${row}`, async () => {
        missing.push(row);
        page ??= Promise.resolve().then(() => api.instances(run, rules, missing));
        const found = (await page).find(({ index }) => index === row);
        if (!found) throw new Error(`This run has no prediction for question ${row}.`);
        return found;
      }),
    ),
  );
}
