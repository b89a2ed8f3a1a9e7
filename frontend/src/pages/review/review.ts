import { useEventListener } from "@vueuse/core";
import { computed, reactive, ref, shallowRef } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import type { ReviewItem, Rules } from "@/api/types";

import { DONE, stepsBackTo, type Decision } from "./decisions";
import { useQueue, type List } from "./queue";

interface Made {
  /** As it was before. */
  item: ReviewItem;
  place: List;
  position: number;
  text: string;
}

/** A queue to decide on. Decisions show at once, and reach the server one by one, in order. */
export function useReview(dataset: string, rules: Rules) {
  const library = useLibrary();
  const [sent, saved] = [ref(0), ref(0)];
  const queue = useQueue(dataset, rules, saved);
  const history = shallowRef<Made[]>([]);
  const failures = shallowRef<{ item: ReviewItem; message: string }[]>([]);
  const saving = computed(() => saved.value < sent.value);
  let line: Promise<unknown> = Promise.resolve();

  useEventListener("beforeunload", (event) => saving.value && event.preventDefault());

  function send({ index }: ReviewItem, steps: Decision[]): Promise<void> {
    const turn = ++sent.value;
    failures.value = failures.value.filter(({ item }) => item.index !== index);
    const answered = line.then(async () => {
      for (const step of steps)
        await (step.action === "restore" ? api.restore(dataset, index) : api.decide(dataset, index, step));
    });
    line = answered.catch(() => undefined);
    void line.then(async () => {
      // Reloading after each of a burst of decisions would only hold up the next.
      if (turn < sent.value) return;
      await library.change(line);
      saved.value = Math.max(saved.value, turn);
    });
    return answered;
  }

  function report(item: ReviewItem, { message }: Error): void {
    failures.value = [...failures.value, { item, message }];
  }

  /** Notes a decision for undoing, and moves on if it takes the item off the list. */
  function moveOn(item: ReviewItem, { action }: Decision, turn: number): Made {
    const [items, position] = [queue.items.value ?? [], queue.position.value];
    const place = { queue: queue.name.value, list: queue.state.value };
    const made = { item, place, position, text: `${DONE[action]} #${item.index}` };
    history.value = [...history.value, made];
    if (items[position]?.index === item.index && (action === "restore") === (place.list === "decided")) {
      queue.edit({ item, ...place, turn });
      queue.show(items[position + 1] ?? items[position - 1]);
    }
    return made;
  }

  function decide(item: ReviewItem, decision: Decision): void {
    const answered = send(item, [decision]);
    const made = moveOn(item, decision, sent.value);
    answered.catch((error: Error) => {
      history.value = history.value.filter((other) => other !== made);
      report(item, error);
    });
  }

  /** For what was typed, which the server may refuse: it moves on only once that is stored. */
  async function submit(item: ReviewItem, decision: Decision): Promise<void> {
    const [answered, turn] = [send(item, [decision]), sent.value];
    await answered;
    moveOn(item, decision, turn);
  }

  function undo(): void {
    const last = history.value.at(-1);
    if (!last) return;
    const { item, place, position } = last;
    history.value = history.value.slice(0, -1);
    send(item, stepsBackTo(item)).catch((error: Error) => report(item, error));
    if (position >= 0) queue.edit({ item, ...place, position, turn: sent.value });
    queue.show(item, place);
  }

  async function restoreAll(): Promise<void> {
    await line;
    await library.change(api.restoreAll(dataset));
    history.value = [];
    saved.value = ++sent.value;
  }

  const last = computed(() => history.value.at(-1)?.text);
  return reactive({ ...queue, last, saving, failures, decide, submit, undo, restoreAll });
}

export type Review = ReturnType<typeof useReview>;
