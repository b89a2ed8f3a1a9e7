export type Shape = "square" | "dot" | "cross" | "line";

export interface LegendEntry {
  label: string;
  /** A design token; without one, the entry is a remark. */
  colour?: string;
  shape?: Shape;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** To a hundredth of a pixel: long fractions are slow to write and to read. */
const brief = (pixels: number) => Math.round(pixels * 100) / 100;

export const boxPath = (x: number, y: number, width: number, height: number): string =>
  `M${brief(x)},${brief(y)}h${brief(width)}v${brief(height)}h${brief(-width)}z`;

/** An outline to fill, centred on a point. */
export function shapePath(shape: Shape, x: number, y: number, radius: number): string {
  const [r, d] = [brief(radius), 2 * brief(radius)];
  const [thin, arm] = [r * 0.36, r * 0.8];
  switch (shape) {
    case "square":
      return boxPath(x - r, y - r, d, d);
    case "line":
      return boxPath(x - r - 1, y - 1.25, d + 2, 2.5);
    case "dot":
      return `M${brief(x - r)},${brief(y)}a${r},${r} 0 1 0 ${d},0a${r},${r} 0 1 0 ${-d},0z`;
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
