/** How many tokens are left on each side, as two parallel axes. */

import { range, sort } from "d3-array";

import { maskOf, type Filter } from "@/selection/filter";
import { remember } from "@/selection/remember";
import { tallyGrid, type Axis, type Tally } from "@/selection/score";
import type { Sequences } from "@/selection/sequences";
import type { Rows, Side, Table } from "@/selection/table";

/** The axes end here, and the last step holds all the longer ones too. */
export const MOST = 15;
const STEPS = MOST + 1;

export interface Pairing {
  prediction: number;
  gold: number;
  tally: Tally;
}

export const stepLabel = (step: number): string => (step === MOST ? `${MOST}+` : String(step));

const stepsOf = remember(({ ofRow, count, starts }: Sequences): Axis => ({
  codes: ofRow,
  places: new Uint16Array(count).map((_, sequence) =>
    Math.min(starts[sequence + 1] - starts[sequence], MOST),
  ),
  size: STEPS,
}));

/** The heaviest comes first, so that thin lines are drawn over thick ones. */
export function countPairings({ leftovers, correct }: Table, rows: Rows): Pairing[] {
  const tallies = tallyGrid([stepsOf(leftovers.prediction), stepsOf(leftovers.gold)], correct, rows);
  const pairings = tallies.map((tally, cell) => ({
    prediction: Math.floor(cell / STEPS),
    gold: cell % STEPS,
    tally,
  }));
  return sort(
    pairings.filter(({ tally }) => tally.total > 0),
    ({ tally }) => -tally.total,
  );
}

export const tokenCountKey = (side: Side): string => `${side}-tokens`;

export const writeSteps = (steps: number[]): string[] =>
  steps.length ? [`${Math.min(...steps)}-${Math.max(...steps)}`] : [];

export function readSteps([span]: string[]): number[] {
  const [from, to] = span?.split("-").map(Number) ?? [];
  return range(STEPS).filter((step) => step >= from && step <= to);
}

export function tokenCountFilter(side: Side): Filter {
  return {
    key: tokenCountKey(side),
    title: `Tokens left in ${side}`,
    describe(clause) {
      const steps = readSteps(clause).map(stepLabel);
      return steps.length > 1 ? `${steps[0]} to ${steps.at(-1)}` : (steps[0] ?? clause[0]);
    },
    mask(clause, table) {
      const [steps, { codes, places }] = [readSteps(clause), stepsOf(table.leftovers[side])];
      const [from, to] = [steps[0], steps[steps.length - 1]];
      return maskOf(table, (row) => places[codes[row]] >= from && places[codes[row]] <= to);
    },
  };
}
