/** The tokens that only one side has. Rows with the same ones share a sequence. */

import type { Leftovers } from "@/api/types";

export interface Sequences {
  /** Sequence 0 is the empty one. */
  ofRow: Uint32Array;
  count: number;
  /** Where each sequence starts in `tokens`, and where the last one ends. */
  starts: Uint32Array;
  /** Positions in `vocabulary`. */
  tokens: Uint32Array;
  vocabulary: string[];
}

export const wordsOf = ({ starts, tokens, vocabulary }: Sequences, sequence: number): string[] =>
  Array.from(tokens.subarray(starts[sequence], starts[sequence + 1]), (token) => vocabulary[token]);

export function shareSequences(rows: Leftovers, vocabulary: string[]): Sequences {
  const ofRow = new Uint32Array(rows.offsets.length - 1);
  const starts = [0, 0];
  const tokens: number[] = [];
  const known = new Map<string, number>();
  for (let row = 0; row < ofRow.length; row++) {
    if (rows.offsets[row] === rows.offsets[row + 1]) continue;
    const own = rows.tokens.slice(rows.offsets[row], rows.offsets[row + 1]);
    const key = own.join();
    let sequence = known.get(key);
    if (sequence === undefined) {
      known.set(key, (sequence = starts.length - 1));
      for (const token of own) tokens.push(token);
      starts.push(tokens.length);
    }
    ofRow[row] = sequence;
  }
  const count = starts.length - 1;
  return { ofRow, count, starts: new Uint32Array(starts), tokens: new Uint32Array(tokens), vocabulary };
}
