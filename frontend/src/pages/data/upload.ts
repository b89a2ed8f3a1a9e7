import { sum } from "d3-array";
import { fromEvent, type FileWithPath } from "file-selector";
import { defineStore } from "pinia";
import { ref } from "vue";

import { api } from "@/api/client";
import { oneAtATime } from "@/api/requests";

/** The files gathered for the next import. They keep being sent while another page is open. */
export const useUpload = defineStore("upload", () => {
  const id = ref<string>();
  /** Counts the times files were added, each of which calls for a new preview. */
  const batches = ref(0);
  const sending = ref<{ path: string; sent: number; total: number }>();
  const error = ref("");
  /** A stored dataset to add runs to; empty for a new dataset. */
  const target = ref("");
  /** What the user has said the files are for; otherwise their content decides. */
  const purpose = ref<"import" | "checklist">();
  let stopper = new AbortController();
  /** So that files dropped while others are on their way are not lost. */
  const inTurn = oneAtATime();

  async function send(files: FileWithPath[], signal: AbortSignal): Promise<void> {
    if (!files.length) throw new Error("There were no files in that. Drop files, a folder or a zip.");
    const total = sum(files, ({ size }) => size);
    sending.value = { path: files[0].name, sent: 0, total };
    const upload = id.value ?? (await api.startUpload()).id;
    signal.throwIfAborted();
    id.value = upload;
    let done = 0;
    for (const file of files) {
      signal.throwIfAborted();
      const path = (file.path ?? file.name).replace(/^\.?\//, "");
      await api.uploadFile(
        upload,
        path,
        file,
        (sent) => (sending.value = { path, sent: done + sent, total }),
        signal,
      );
      done += file.size;
    }
  }

  /** From a drop or a file picker. */
  function add(event: Event): Promise<unknown> {
    const { signal } = stopper;
    error.value = "";
    // The browser lets a drop be read only while it is being handled.
    const dropped = fromEvent(event) as Promise<FileWithPath[]>;
    return inTurn(async () => {
      if (signal.aborted) return;
      try {
        await send(await dropped, signal);
      } catch (failure) {
        if (!signal.aborted) error.value = (failure as Error).message;
      }
      if (signal.aborted) return;
      sending.value = undefined;
      if (id.value) batches.value++;
    });
  }

  function clear(): void {
    // Should this fail, the server clears abandoned uploads by itself.
    if (id.value) api.delete("uploads", id.value).catch(() => undefined);
    id.value = sending.value = purpose.value = undefined;
    batches.value = 0;
    error.value = target.value = "";
  }

  function discard(): void {
    stopper.abort();
    stopper = new AbortController();
    clear();
  }

  /** Gives the files to the job that `start` begins, if it does. Those dropped meanwhile begin the next upload. */
  const handOver = (start: () => Promise<boolean>) =>
    inTurn(async () => {
      if (await start()) clear();
    });

  return { id, batches, sending, error, target, purpose, add, discard, handOver };
});
