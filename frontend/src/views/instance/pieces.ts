import type { Mention } from "@/api/types";

export type Place = "question" | "prediction" | "gold";

export interface Run {
  text: string;
  mention?: Mention;
}

/** Cuts a stretch of text, which starts `offset` code points in, wherever a mention starts or ends. */
export function splitAtMentions(text: string, offset: number, mentions: Mention[], place: Place): Run[] {
  const characters = Array.from(text);
  const spans = mentions
    .flatMap((mention) =>
      mention[place].map(([start, end]) => ({ start: start - offset, end: end - offset, mention })),
    )
    .sort((a, b) => a.start - b.start);
  const runs: Run[] = [];
  let position = 0;
  function cut(end: number, mention?: Mention): void {
    if (end <= position || position >= characters.length) return;
    runs.push({ text: characters.slice(position, end).join(""), mention });
    position = end;
  }
  for (const { start, end, mention } of spans) {
    cut(start);
    cut(end, mention);
  }
  cut(characters.length);
  return runs;
}
