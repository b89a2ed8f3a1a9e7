export type Shape = "square" | "dot" | "cross" | "line";

export interface LegendEntry {
  label: string;
  /** A design token; without one, the entry is a remark. */
  colour?: string;
  shape?: Shape;
}

/** An outline to fill, centred on a point. */
export function shapePath(shape: Shape, x: number, y: number, radius: number): string {
  const [r, d] = [radius, 2 * radius];
  const [thin, arm] = [r * 0.36, r * 0.8];
  switch (shape) {
    case "square":
      return `M${x - r},${y - r}h${d}v${d}h${-d}z`;
    case "line":
      return `M${x - r - 1},${y - 1.25}h${d + 2}v2.5h${-d - 2}z`;
    case "dot":
      return `M${x - r},${y}a${r},${r} 0 1 0 ${d},0a${r},${r} 0 1 0 ${-d},0z`;
    case "cross":
      return (
        `M${x},${y - thin}l${arm},${-arm} ${thin},${thin} ${-arm},${arm} ${arm},${arm} ${-thin},${thin} ` +
        `${-arm},${-arm} ${-arm},${arm} ${-thin},${-thin} ${arm},${-arm} ${-arm},${-arm} ${thin},${-thin}z`
      );
  }
}

export function verdictLegend(shape: Shape, withUnscored: boolean): LegendEntry[] {
  const entries = [
    { label: "Wrong", colour: "wrong", shape },
    { label: "Right", colour: "right", shape },
  ];
  return withUnscored ? [...entries, { label: "Not scored", colour: "neutral", shape }] : entries;
}

export const paint = (token: string): string => `var(--${token})`;
