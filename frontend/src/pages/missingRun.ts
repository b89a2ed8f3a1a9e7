import { computed } from "vue";
import { useRouter } from "vue-router";

import { useLibrary } from "@/api/library";
import type { State } from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { useAddress } from "@/selection/address";

/** Why a page has no run to show, if it has none. */
export function useMissingRun() {
  const router = useRouter();
  const library = useLibrary();
  const address = useAddress();
  return computed<State | undefined>(() => {
    const action = { label: "Go to Data", run: () => router.push({ name: "Data" }) };
    if (address.run) return undefined;
    if (!library.datasets) return waitingOn({ error: library.error, retry: library.refresh });
    if (!library.datasets.length)
      return { text: "Nothing is imported yet. Add a dataset and a model's predictions.", action };
    if (address.one("run") ?? (address.one("dataset") && !address.dataset))
      return { text: "This link names a run that is no longer stored.", action };
    return { text: "There are no runs to show yet. Add a file of predictions to a dataset.", action };
  });
}
