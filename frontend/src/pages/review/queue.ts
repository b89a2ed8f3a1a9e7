import { range } from "d3-array";
import { computed, ref, shallowRef, watch, type Ref } from "vue";

import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import type { QueueName, QueueState, ReviewItem, Rules } from "@/api/types";
import { useAddress } from "@/selection/address";

import { withEdits, type Edit } from "./decisions";

const PAGE = 50;

export const QUEUES: Record<QueueName, string> = {
  golds: "Suspicious golds",
  passes: "Lucky and tie passes",
};

/** One of the four lists, under its keys in the address. */
export type List = { queue: QueueName; list: QueueState };

type ListEdit = Edit & List & { turn: number };

/** The list and the item that the address names. `saved` counts the decisions that the server has answered. */
export function useQueue(dataset: string, rules: Rules, saved: Ref<number>) {
  const address = useAddress();
  const name = address.setting<QueueName>("queue", "golds", ["golds", "passes"]);
  const state = address.setting<QueueState>("list", "open", ["open", "decided"]);
  const isOnShow = ({ queue, list }: List) => queue === name.value && list === state.value;
  const pages = ref(1);
  watch([name, state], () => (pages.value = 1));

  const revision = computed(() => address.dataset?.revision);
  const rescoring = computed(() => Boolean(address.dataset?.review.pending));
  const stored = computed(() => ({
    revision: revision.value,
    rescoring: rescoring.value,
    turn: saved.value,
  }));
  const loaded = useRequest(
    [() => name.value, () => state.value, () => pages.value, () => stored.value],
    async (queue, list, length, { turn, rescoring }) => {
      const query = { queue, state: list, rules, limit: String(PAGE) };
      const replies = await Promise.all(
        range(length).map((page) => api.reviewPage(dataset, { ...query, offset: String(page * PAGE) })),
      );
      // A decision made between two of the requests shifts the later page.
      const items = new Map(replies.flatMap((reply) => reply.items).map((item) => [item.index, item]));
      return { queue, list, turn, rescoring, counts: replies[0].counts, items: [...items.values()] };
    },
  );

  const edits = shallowRef<ListEdit[]>([]);
  const unheard = computed(() => edits.value.filter(({ turn }) => turn > (loaded.reply?.turn ?? 0)));
  /** A question whose gold is restored is not ranked again until it is re-scored. */
  const inForce = computed(() =>
    edits.value.filter(
      (edit) => unheard.value.includes(edit) || (edit.position !== undefined && loaded.reply?.rescoring),
    ),
  );
  const items = computed(() =>
    loaded.reply && isOnShow(loaded.reply)
      ? withEdits(loaded.reply.items, inForce.value.filter(isOnShow))
      : undefined,
  );
  const counts = computed(() => {
    if (!loaded.reply || !items.value) return loaded.reply?.counts;
    const { open, decided } = loaded.reply.counts[name.value];
    const listed = loaded.reply.items;
    const closed =
      (listed.length - withEdits(listed, unheard.value.filter(isOnShow)).length) *
      (state.value === "open" ? 1 : -1);
    return { ...loaded.reply.counts, [name.value]: { open: open - closed, decided: decided + closed } };
  });

  function loadMore(): void {
    if (!loaded.loading && (loaded.reply?.counts[name.value][state.value] ?? 0) > pages.value * PAGE)
      pages.value++;
  }

  const index = computed(() =>
    /^\d+$/.test(address.one("item") ?? "") ? Number(address.one("item")) : undefined,
  );
  const position = computed(() => items.value?.findIndex((item) => item.index === index.value) ?? -1);
  /** A link may name any question, listed or not. */
  const unlisted = computed(
    () => items.value && position.value < 0 && !unheard.value.some(({ item }) => item.index === index.value),
  );
  const linked = useRequest(
    [
      () =>
        unlisted.value && index.value !== undefined ? { ...stored.value, wanted: index.value } : undefined,
    ],
    ({ wanted }) => api.reviewItem(dataset, wanted, rules),
  );
  const current = computed<ReviewItem | undefined>((kept) =>
    [items.value?.[position.value], linked.reply, kept].find((item) => item && item.index === index.value),
  );

  function show(item?: ReviewItem, list?: List): void {
    address.update({ ...list, item: item ? String(item.index) : null }, { replace: true });
  }

  // A link must name its item, or it would show another one once the ranking changes.
  watch([items, index], () => {
    if (index.value === undefined && items.value?.length) show(items.value[0]);
  });

  function edit(made: ListEdit): void {
    edits.value = [...inForce.value.filter(({ item }) => item.index !== made.item.index), made];
  }

  return { name, state, loaded, items, counts, loadMore, index, position, linked, current, show, edit };
}
