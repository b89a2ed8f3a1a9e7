import { CHARACTER_WIDTH, columns, shorten } from "@/charts/text";
import { commonestFirst } from "@/selection/counts";

import type { Grouping } from "./groups";

export interface Word {
  text: string;
  /** How many questions have it. */
  count: number;
}

/** More than any cloud has room for. */
const MOST_WORDS = 50;

/** For each token, how many questions have it. `counts` says how many have each sequence. */
function countTokens(sequences: number[], { counts, leftovers }: Grouping): Uint32Array {
  const { starts, tokens, vocabulary } = leftovers;
  const questions = new Uint32Array(vocabulary.length);
  const lastSeenIn = new Uint32Array(vocabulary.length);
  for (const sequence of sequences) {
    for (let i = starts[sequence]; i < starts[sequence + 1]; i++) {
      const token = tokens[i];
      if (lastSeenIn[token] !== sequence) questions[token] += counts[sequence];
      lastSeenIn[token] = sequence;
    }
  }
  return questions;
}

/** The commonest tokens of some sequences. */
export function countWords(sequences: number[], grouping: Grouping): Word[] {
  const questions = countTokens(sequences, grouping);
  return Array.from(commonestFirst(questions).subarray(0, MOST_WORDS), (token) => ({
    text: grouping.leftovers.vocabulary[token],
    count: questions[token],
  }));
}

export const wordSize = (count: number, most: number, smallest: number, largest: number): number =>
  Math.round(smallest + ((largest - smallest) * count) / most);

/** A cloud for a thin band: words in lines, centred on y = 0, as many as fit. */
export function flowWords(words: Word[], width: number, height: number) {
  const lineHeight = 17;
  const lines = Math.max(Math.floor((height - 4) / lineHeight), 1);
  const placed: { text: string; size: number; x: number; y: number }[] = [];
  let [x, line] = [0, 0];
  for (const word of words.slice(0, 8 * lines)) {
    const size = wordSize(word.count, words[0].count, 10, 14);
    const text = shorten(word.text, Math.min(Math.floor(width / size / CHARACTER_WIDTH), 24));
    const own = columns(text) * size * CHARACTER_WIDTH;
    if (x + own > width) {
      if (line + 1 === lines) continue;
      [x, line] = [0, line + 1];
    }
    placed.push({ text, size, x, y: line * lineHeight });
    x += own + 8;
  }
  return placed.map((word) => ({ ...word, y: word.y - (line * lineHeight) / 2 }));
}
