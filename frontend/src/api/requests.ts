import { ref, shallowReactive, watch } from "vue";

export interface Request<Reply> {
  /** The latest reply. It stays while the next one loads, so that views do not blink. */
  reply?: Reply;
  error?: string;
  loading: boolean;
  retry: () => void;
}

type Sources<Inputs> = { [Key in keyof Inputs]: () => Inputs[Key] | undefined };

/** Loads again whenever an input changes, once all are there, and drops replies to earlier inputs. */
export function useRequest<Inputs extends unknown[], Reply>(
  sources: [...Sources<Inputs>],
  load: (...inputs: Inputs) => Promise<Reply>,
): Request<Reply> {
  const attempt = ref(0);
  const request = shallowReactive<Request<Reply>>({ loading: false, retry: () => attempt.value++ });
  watch(
    [attempt, ...(sources as (() => unknown)[])],
    async ([, ...inputs], _, onStale) => {
      let stale = false;
      onStale(() => (stale = true));
      const ready = !inputs.includes(undefined);
      Object.assign(request, { loading: ready, error: undefined }, ready ? {} : { reply: undefined });
      if (!ready) return;
      const outcome = await load(...(inputs as Inputs)).then(
        (reply) => ({ reply }),
        (error: Error) => ({ reply: undefined, error: error.message }),
      );
      if (!stale) Object.assign(request, outcome, { loading: false });
    },
    { immediate: true },
  );
  return request;
}

/** For what a button does: whether it is under way, and why it failed. */
export function useAction() {
  const action = shallowReactive({
    busy: false,
    error: "",
    async run(work: () => Promise<unknown>): Promise<void> {
      Object.assign(action, { busy: true, error: "" });
      await work().catch((error: Error) => (action.error = error.message));
      action.busy = false;
    },
  });
  return action;
}

/** Keeps the most recently used promises by key. A failed one is forgotten, so that it is tried again. */
export function recentPromises<Value>(size: number) {
  const kept = new Map<string, Promise<Value>>();
  return (key: string, make: () => Promise<Value>): Promise<Value> => {
    const promise = kept.get(key) ?? make();
    promise.catch(() => kept.delete(key));
    kept.delete(key);
    kept.set(key, promise);
    if (kept.size > size) kept.delete([...kept.keys()][0]);
    return promise;
  };
}

/** Gives a function that does each piece of work once all earlier ones have ended. */
export function oneAtATime() {
  let last: Promise<unknown> = Promise.resolve();
  return <Result>(work: () => Promise<Result>): Promise<Result> => {
    const turn = last.then(work);
    last = turn.catch(() => undefined);
    return turn;
  };
}
