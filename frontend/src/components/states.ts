import type { State } from "./StateMessage.vue";

export const LOADING: State = { kind: "loading", text: "Loading…" };

export const failed = (text: string, retry: () => unknown): State => ({
  kind: "error",
  text,
  action: { label: "Try again", run: retry },
});

/** For a request that has no reply to show. */
export const waitingOn = (
  { error, retry }: { error?: string; retry: () => unknown },
  text = LOADING.text,
): State => (error ? failed(error, retry) : { ...LOADING, text });
