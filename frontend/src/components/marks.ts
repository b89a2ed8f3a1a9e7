import type { MarkedSql } from "@/api/types";

export interface Piece {
  text: string;
  /** In code points. */
  start: number;
  marked: boolean;
}

/** Cuts a query at its marks, which count code points where JavaScript's strings count UTF-16 units. */
export function splitAtMarks({ sql, marks }: MarkedSql): Piece[] {
  const characters = Array.from(sql);
  const pieces: Piece[] = [];
  let position = 0;
  function cut(end: number, marked: boolean): void {
    if (end <= position) return;
    pieces.push({ text: characters.slice(position, end).join(""), start: position, marked });
    position = end;
  }
  for (const [start, end] of marks) {
    cut(start, false);
    cut(end, true);
  }
  cut(characters.length, false);
  return pieces;
}
