import type { Corrections } from "@/api/types";

export type Correct = (what: keyof Corrections, name: string, value: string) => void;

export const NO_CORRECTIONS: Corrections = { kinds: {}, dates: {}, decimals: {}, keys: {}, links: {} };

/** The answers to a doubt, by the server's name for each. */
export const READINGS: Record<string, { what: keyof Corrections; label: string }> = {
  "day-first": { what: "dates", label: "Day first" },
  "month-first": { what: "dates", label: "Month first" },
  "year-first": { what: "dates", label: "Year first" },
  point: { what: "decimals", label: "Decimal point" },
  comma: { what: "decimals", label: "Decimal comma" },
  date: { what: "kinds", label: "Dates" },
  number: { what: "kinds", label: "Numbers" },
};

export function corrected(
  corrections: Corrections,
  ...[what, name, value]: Parameters<Correct>
): Corrections {
  return { ...corrections, [what]: { ...corrections[what], [name]: value } };
}

export const selected = (event: Event): string => (event.target as HTMLSelectElement).value;
