/** Counting and ranking codes. These loops run over every row for every view, so they keep to typed arrays. */

import type { Rows } from "./table";

/** How many of the rows have each code below `size`. */
export function countCodes(codes: Int32Array | Uint32Array, size: number, rows: Rows): Uint32Array {
  const counts = new Uint32Array(size + 1);
  for (let i = 0; i < rows.length; i++) counts[codes[rows[i]] + 1]++;
  return counts.subarray(1);
}

/** The same, with three counts for each code: of the verdicts -1, 0 and 1. */
export function countVerdicts(codes: Int32Array, size: number, verdicts: Int8Array, rows: Rows): Uint32Array {
  const counts = new Uint32Array(3 * (size + 1));
  for (let i = 0; i < rows.length; i++) counts[3 * (codes[rows[i]] + 1) + verdicts[rows[i]] + 1]++;
  return counts.subarray(3);
}

/** The codes that occur, by a counting sort. Equally common ones keep their order. */
export function commonestFirst(counts: Uint32Array): Uint32Array {
  const present: number[] = [];
  let most = 0;
  for (let code = 0; code < counts.length; code++) {
    if (counts[code]) present.push(code);
    if (counts[code] > most) most = counts[code];
  }
  const starts = new Uint32Array(most + 1);
  for (const code of present) starts[most - counts[code] + 1]++;
  for (let i = 1; i < most; i++) starts[i] += starts[i - 1];
  const order = new Uint32Array(present.length);
  for (const code of present) order[starts[most - counts[code]]++] = code;
  return order;
}
