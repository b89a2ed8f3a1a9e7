import { expect, test, vi } from "vitest";
import { nextTick, ref } from "vue";

import { recentPromises, useRequest } from "./requests";

test("a slow reply to an earlier input does not replace a later one", async () => {
  const answer: Record<string, (reply: string) => void> = {};
  const input = ref("slow");
  const request = useRequest([() => input.value], (name) => new Promise((done) => (answer[name] = done)));
  input.value = "fast";
  await nextTick();
  answer.fast("second");
  await vi.waitFor(() => expect(request.loading).toBe(false));
  answer.slow("first");
  await new Promise((done) => setTimeout(done));
  expect(request.reply).toBe("second");
});

test("a failure is reported, and can be retried", async () => {
  const load = vi.fn().mockRejectedValueOnce(new Error("gone")).mockResolvedValue("back");
  const request = useRequest([() => 1], load);
  await vi.waitFor(() => expect(request.error).toBe("gone"));
  request.retry();
  await vi.waitFor(() => expect(request).toMatchObject({ reply: "back", error: undefined }));
});

test("the least recently used and the failed promises are forgotten", async () => {
  const remember = recentPromises<string>(2);
  for (const key of ["a", "b", "a", "c"]) await remember(key, async () => "old");
  expect(await remember("a", async () => "new")).toBe("old");
  expect(await remember("b", async () => "new")).toBe("new");
  await expect(remember("d", () => Promise.reject(new Error("no")))).rejects.toThrow();
  expect(await remember("d", async () => "new")).toBe("new");
});
