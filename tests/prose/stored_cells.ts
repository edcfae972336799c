/** The published cells that the lessons' prose speaks of. */
import { ok } from "node:assert/strict";
import { findTable } from "../../lib/mod.ts";

export const TWITTER = "twitter", US = "us-accidents-1k", MAINTNORM = "maintnorm-lower";

/** A table's cells on one dataset, at the `cpu` preset, by variant. */
export async function cellsOf(table: string, dataset: string) {
  const { cells } = await findTable(table, { datasets: [dataset], preset: "cpu", publishedOnly: true });
  return Object.fromEntries(cells.map((cell) => [cell.variant, cell]));
}

export function between(value: number, low: number, high: number, what: string) {
  ok(value > low && value < high, `${what} is ${value}, and the prose needs it between ${low} and ${high}`);
}
