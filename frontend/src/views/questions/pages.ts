import type { Rows } from "@/selection/table";

/** Text is fetched by the page. */
export const PAGE = 20;

/** The rows to have text for while a page is in sight, and the position of the first. */
export function rowsAround(rows: Rows, page: number): { first: number; wanted: number[] } {
  const first = Math.max(page * PAGE - 4, 0);
  return { first, wanted: Array.from(rows.subarray(first, (page + 2) * PAGE + 10)) };
}
