/** Spans and offsets count code points, as the server does, where JavaScript's strings count UTF-16 units. */
export type Span<Tag> = readonly [start: number, end: number, tag: Tag];

export interface Piece<Tag> {
  text: string;
  start: number;
  tag?: Tag;
}

/** Cuts a stretch of text, which starts `offset` code points in, wherever a span starts or ends. */
export function splitAtSpans<Tag>(text: string, spans: Span<Tag>[], offset = 0): Piece<Tag>[] {
  const characters = Array.from(text);
  const last = offset + characters.length;
  const pieces: Piece<Tag>[] = [];
  let start = offset;
  function cut(end: number, tag?: Tag): void {
    if (end <= start || start >= last) return;
    pieces.push({ text: characters.slice(start - offset, end - offset).join(""), start, tag });
    start = end;
  }
  for (const [from, to, tag] of spans.toSorted(([a], [b]) => a - b)) {
    cut(from);
    cut(to, tag);
  }
  cut(last);
  return pieces;
}
