import { useEventListener } from "@vueuse/core";
import { computed, reactive, ref, shallowRef, type ShallowRef } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { oneAtATime } from "@/api/requests";
import type { ReviewItem, Rules } from "@/api/types";

import { DONE, stepsBackTo, type Decision } from "./decisions";
import { useQueue, type List } from "./queue";

interface Made {
  item: ReviewItem;
  /** As the server had it. The item on show may not know yet of the decision just before. */
  before: Promise<ReviewItem>;
  place: List;
  position: number;
  text: string;
}

// These outlast the page, which may be left before the server has answered, or to see what a decision did.
const inTurn = oneAtATime();
const histories = new Map<string, ShallowRef<Made[]>>();
const allFailures = shallowRef<{ dataset: string; item: ReviewItem; message: string }[]>([]);

/** A queue to decide on. Decisions show at once, and reach the server one by one, in order. */
export function useReview(dataset: string, rules: Rules) {
  const library = useLibrary();
  const [sent, saved] = [ref(0), ref(0)];
  const queue = useQueue(dataset, rules, saved);
  const history = histories.get(dataset) ?? shallowRef<Made[]>([]);
  histories.set(dataset, history);
  const failures = computed(() => allFailures.value.filter((failure) => failure.dataset === dataset));
  const saving = computed(() => saved.value < sent.value);

  useEventListener("beforeunload", (event) => saving.value && event.preventDefault());

  function send({ index }: ReviewItem, steps: Decision[] | Promise<Decision[]>): Promise<unknown> {
    const turn = ++sent.value;
    allFailures.value = allFailures.value.filter((it) => it.dataset !== dataset || it.item.index !== index);
    const answered = inTurn(async () => {
      for (const step of await steps)
        await (step.action === "restore" ? api.restore(dataset, index) : api.decide(dataset, index, step));
    });
    const ended = answered.catch(() => undefined);
    void ended.then(async () => {
      // Reloading after each of a burst of decisions would only hold up the next.
      if (turn < sent.value) return;
      await library.change(ended);
      saved.value = Math.max(saved.value, turn);
    });
    return answered;
  }

  function report(item: ReviewItem, { message }: Error): void {
    allFailures.value = [...allFailures.value, { dataset, item, message }];
  }

  function noteOf(item: ReviewItem, { action }: Decision): Made {
    const place = { queue: queue.name.value, list: queue.state.value };
    const before = inTurn(() => api.reviewItem(dataset, item.index, rules)).catch(() => item);
    return { item, before, place, position: queue.position.value, text: `${DONE[action]} #${item.index}` };
  }

  /** Moves on from the item on show, if the decision takes it off the list. */
  function moveOn({ item, place }: Made, { action }: Decision, turn: number): void {
    const [items, position] = [queue.items.value ?? [], queue.position.value];
    if (items[position]?.index === item.index && (action === "restore") === (place.list === "decided")) {
      queue.edit({ item, ...place, turn });
      queue.show(items[position + 1] ?? items[position - 1]);
    }
  }

  function decide(item: ReviewItem, decision: Decision): void {
    const [made, answered] = [noteOf(item, decision), send(item, [decision])];
    history.value = [...history.value, made];
    moveOn(made, decision, sent.value);
    answered.catch((error: Error) => {
      history.value = history.value.filter((other) => other !== made);
      report(item, error);
    });
  }

  /** For what was typed, which the server may refuse. While the editor is open, it shows the refusal. */
  async function submit(item: ReviewItem, decision: Decision, isOpen: () => boolean): Promise<void> {
    const [made, answered, turn] = [noteOf(item, decision), send(item, [decision]), sent.value];
    answered.catch((error: Error) => isOpen() || report(item, error));
    await answered;
    history.value = [...history.value, made];
    if (isOpen()) moveOn(made, decision, turn);
  }

  function undo(): void {
    const last = history.value.at(-1);
    if (!last) return;
    const { item, before, place, position } = last;
    history.value = history.value.slice(0, -1);
    send(item, before.then(stepsBackTo)).catch((error: Error) => report(item, error));
    if (position >= 0) queue.edit({ item, ...place, position, turn: sent.value });
    queue.show(item, place);
  }

  async function restoreAll(): Promise<void> {
    await library.change(inTurn(() => api.restoreAll(dataset)));
    history.value = [];
    saved.value = ++sent.value;
  }

  const last = computed(() => history.value.at(-1)?.text);
  return reactive({ ...queue, last, saving, failures, decide, submit, undo, restoreAll });
}

export type Review = ReturnType<typeof useReview>;
