import { computed } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { useAction } from "@/api/requests";
import type { MapInfo } from "@/api/types";
import type { State } from "@/components/StateMessage.vue";
import { percent } from "@/format";
import { useAddress } from "@/selection/address";

/** Which map the address names, and what to show until it is there. */
export function useMapChoice() {
  const address = useAddress();
  const library = useLibrary();
  const asking = useAction();

  const maps = computed(() => address.dataset?.maps ?? []);
  const named = (wanted?: string) => maps.value.find(({ name }) => name === wanted);
  const first = computed(() => maps.value.find(({ state }) => state !== "unavailable") ?? maps.value.at(0));
  const chosen = computed(() => named(address.one("map")) ?? first.value);
  const choices = computed(() =>
    maps.value.map(({ name, label, detail, problem, state }) => ({
      value: name,
      label,
      detail: state === "unavailable" ? problem?.split(". ")[0] : detail,
    })),
  );

  function request(name: string): void {
    const { dataset } = address;
    if (dataset) void asking.run(() => library.change(api.requestMap(dataset.id, name)));
  }

  function choose(name: string): void {
    address.update({ map: name === first.value?.name ? null : name });
    if (named(name)?.state === "on_request") request(name);
  }

  function underWay(map: MapInfo): State {
    const job = library.jobs.find(({ id, state }) => id === map.job && state === "running");
    const stage =
      (job?.stage ?? "Waiting to lay out the map") + (job?.total ? ` · ${percent(job.done, job.total)}` : "");
    return { kind: "loading", text: `${stage}… This is done once. The other views work in the meantime.` };
  }

  const notReady = computed<State | undefined>(() => {
    const map = chosen.value;
    if (!map || map.state === "ready") return undefined;
    if (map.state === "pending" || asking.busy) return underWay(map);
    if (map.state === "unavailable") return { text: map.problem ?? "" };
    const run = () => request(map.name);
    const problem = map.problem ?? asking.error;
    return problem
      ? { kind: "error", text: `No map was laid out. ${problem}`, action: { label: "Try again", run } }
      : { text: `${map.detail}.`, action: { label: "Lay out this map", run } };
  });

  return { choices, chosen, first, choose, notReady };
}
