/** Text in charts, fitted without asking the browser to measure it. */

export interface Label {
  text: string;
  x: number;
  /** Of the baseline. */
  y: number;
  font: string;
  /** A design token. */
  colour: string;
  anchor: "start" | "end";
  opacity: number;
}

/** Spelt out, since a canvas's font cannot name a design token. */
export const FAMILIES = {
  sans: '"Inter Variable", system-ui, sans-serif',
  mono: '"JetBrains Mono Variable", ui-monospace, monospace',
};

export const font = (family: keyof typeof FAMILIES, size: number, weight = 400): string =>
  `${weight} ${size}px ${FAMILIES[family]}`;

/** The width of one monospaced character, as a share of the font size. */
export const CHARACTER_WIDTH = 0.6;

// From U+1100 on come the East Asian scripts and emoji, which take up to two columns.
const columnsOf = (character: string): number => (character >= "\u1100" && character !== "…" ? 2 : 1);

export const columns = (text: string): number =>
  Array.from(text).reduce((sum, character) => sum + columnsOf(character), 0);

export function shorten(text: string, room: number): string {
  if (text.length <= room && columns(text) <= room) return text;
  let kept = "";
  let used = 1;
  for (const character of text) {
    used += columnsOf(character);
    if (used > room) break;
    kept += character;
  }
  return `${kept}…`;
}
