/** Numbers and dates as the dashboard writes them. */

const whole = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact" });
const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

// Most counts need no formatter, which is slow beside the hundreds of them in one repaint.
const isSmall = (value: number) => Number.isInteger(value) && Math.abs(value) < 1000;

export const count = (value: number): string => (isSmall(value) ? String(value) : whole.format(value));

/** At most four characters, for the inside of charts. */
export const shortCount = (value: number): string => (isSmall(value) ? String(value) : compact.format(value));

export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Never rounds to 0% or 100% a share that is neither. */
export function percent(part: number, total: number, decimals = 0): string {
  if (total === 0) return "–";
  const step = 10 ** -decimals;
  const exact = (100 * part) / total;
  const shown = part === 0 || part === total ? exact : Math.min(Math.max(exact, step), 100 - step);
  return `${shown.toFixed(decimals)}%`;
}

/** A mean from 0 to 1, which like a percentage never rounds to either end. */
export const mean = (sum: number, total: number): string =>
  total ? (Number.parseInt(percent(sum, total)) / 100).toFixed(2) : "–";

/** A change, with its sign. */
export function signed(value: number, decimals = 0): string {
  const size = Math.abs(value).toLocaleString("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${size}`;
}

export function bytes(value: number): string {
  const units = ["byte", "kilobyte", "megabyte", "gigabyte"];
  const power = Math.min(Math.floor(Math.log10(Math.max(value, 1)) / 3), units.length - 1);
  return (value / 1000 ** power).toLocaleString("en", {
    style: "unit",
    unit: units[power],
    maximumFractionDigits: 1,
  });
}

export const dateTime = (iso: string): string => dates.format(new Date(iso));

export const sentenceCase = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
