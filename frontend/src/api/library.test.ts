import { createPinia } from "pinia";
import { expect, test, vi } from "vitest";

import { useLibrary } from "./library";

const api = vi.hoisted(() => ({ jobs: async () => [], datasets: vi.fn() }));
vi.mock("./client", () => ({ api }));

test("a refresh shows its reply although a later one is under way", async () => {
  api.datasets.mockReturnValue(new Promise(() => undefined));
  const library = useLibrary(createPinia());
  await new Promise((done) => setTimeout(done));

  api.datasets.mockResolvedValueOnce([{ name: "changed" }]);
  const awaited = library.refresh();
  void library.refresh();
  await awaited;
  expect(library.datasets).toEqual([{ name: "changed" }]);
  library.$dispose();
});
