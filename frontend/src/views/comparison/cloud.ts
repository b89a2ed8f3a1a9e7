import CloudLayout from "d3-cloud";

import { CHARACTER_WIDTH, columns, shorten } from "@/charts/text";

import { wordSize, type Word } from "./words";

export const [WIDTH, HEIGHT] = [270, 170];
const MOST_WORDS = 30;

// One for all clouds, as its canvas is costly. With a constant for chance, the same words make the same cloud.
const layout = new CloudLayout()
  .size([WIDTH - 12, HEIGHT - 8])
  .overflow(false)
  .strategy("rectangular")
  .random(() => 0.5);

/** Around the origin, the commonest word first. */
export function layOutCloud(words: Word[]) {
  layout.clear();
  return words.slice(0, MOST_WORDS).flatMap((word) => {
    const text = shorten(word.text, 30);
    const fitting = (WIDTH - 30) / columns(text) / CHARACTER_WIDTH;
    const size = Math.min(wordSize(word.count, words[0].count, 11, words.length > 8 ? 26 : 20), fitting);
    const sprite = layout.getSprite(text, {
      size,
      font: '"JetBrains Mono Variable"',
      padding: 4,
      datum: word,
    });
    return (sprite && layout.place(sprite, { x: 0, y: 0 })) ?? [];
  });
}
