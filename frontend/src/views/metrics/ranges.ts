/** Each metric as a histogram, and a range of it as a clause such as `cell-recall=0-0.499`. */

import { range } from "d3-array";

import { maskOf, type Filter } from "@/selection/filter";
import { addVerdict, emptyTally, type Tally } from "@/selection/score";
import { WHOLE, type Rows, type Table } from "@/selection/table";
import { METRICS } from "@/wording";

/** In thousandths, both ends included. */
type Span = [low: number, high: number];

const TENTH = WHOLE / 10;

/** From the top of an axis down. Exactly 1 and exactly 0 are common, and stand apart. */
export const STEPS: Span[] = [
  [WHOLE, WHOLE],
  ...range(9, -1, -1).map((tenth): Span => [Math.max(tenth * TENTH, 1), (tenth + 1) * TENTH - 1]),
  [0, 0],
];

const stepOf = (value: number): number => (value === 0 ? 11 : 10 - Math.floor(value / TENTH));

export interface Histogram {
  steps: Tally[];
  /** Over the `counted` rows that the metric applies to. */
  sum: number;
  counted: number;
}

export function histogram(table: Table, metric: string, rows: Rows): Histogram {
  const values = table.metrics[metric];
  const steps = STEPS.map(emptyTally);
  let [sum, counted] = [0, 0];
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value < 0) continue;
    addVerdict(steps[stepOf(value)], table.correct[rows[i]]);
    sum += value;
    counted++;
  }
  return { steps, sum: sum / WHOLE, counted };
}

export const metricKey = (metric: string): string => metric.replace("_", "-");

const writeSpan = (span: Span): string => span.map((value) => value / WHOLE).join("-");

function readSpan(text = ""): Span {
  const [low, high = low] = text.split("-").map((value) => Math.round(Number.parseFloat(value) * WHOLE));
  return [low, high];
}

/** The clause for every question that a metric applies to. */
export const ANY_VALUE = writeSpan([0, WHOLE]);

export const writeSteps = (steps: number[]): string[] =>
  steps.length ? [writeSpan([STEPS[Math.max(...steps)][0], STEPS[Math.min(...steps)][1]])] : [];

export function readSteps([text]: string[]): number[] {
  const [low, high] = readSpan(text);
  return range(STEPS.length).filter((step) => STEPS[step][1] >= low && STEPS[step][0] <= high);
}

export function describeSpan([low, high]: Span): string {
  if (low === high) return `exactly ${low / WHOLE}`;
  const from = low === 1 ? "above 0" : `from ${low / WHOLE}`;
  const to = high % TENTH === TENTH - 1 ? `below ${(high + 1) / WHOLE}` : `up to ${high / WHOLE}`;
  return [low > 0 && from, high < WHOLE && to].filter(Boolean).join(", ") || "any";
}

export const metricFilter = (metric: string): Filter => ({
  key: metricKey(metric),
  title: METRICS[metric].label,
  describe([text]) {
    const span = readSpan(text);
    return span.some(Number.isNaN) ? text : describeSpan(span);
  },
  mask([text], table) {
    const [[low, high], values] = [readSpan(text), table.metrics[metric]];
    return maskOf(table, (row) => values[row] >= low && values[row] <= high);
  },
});

export const METRIC_FILTERS = Object.keys(METRICS).map(metricFilter);
