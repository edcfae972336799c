/** From a grid of values to its points. */
import { LexnormError, quote } from "../../base/errors.ts";
import type { SettingValue } from "../../base/settings.ts";
import type { RecipeOptions } from "../../models/recipe.ts";

/**
 * The values to try for each key: a setting, or an option such as `embedding` or `system`. They are a list, or an
 * object that names each, as in `{ embedding: { plain: "normal", mine: shape } }`.
 */
export type Grid = Readonly<Record<string, readonly unknown[] | Readonly<Record<string, unknown>>>>;

/** One combination of a grid's values. */
export interface SweepPoint {
  /** For each key of the grid, its value, or that value's name. */
  values: Record<string, SettingValue>;
  /** What trains it. */
  options: RecipeOptions;
}

/** With its seeds, a sweep has at most this many runs. */
export const MAX_RUNS = 1000;

/** The keys that are options of a training. Any other names a setting. */
const OPTIONS = ["system", "embedding", "flagger", "post", "preset", "corpus", "words", "lexicon"];

function nameOf(key: string, value: unknown): SettingValue {
  if (typeof value === "number" || typeof value === "boolean" || typeof value === "string") return value;
  if (Array.isArray(value)) return value.map((each) => nameOf(key, each)).join(" and ") || "none";
  const name = (value as { name?: unknown } | null | undefined)?.name;
  if (typeof name === "string") return name;
  throw new LexnormError(
    `A value of ${quote(key)} has no name. Name each, as in { ${key}: { first: ..., second: ... } }.`,
  );
}

function choicesOf(key: string, values: Grid[string]): [name: SettingValue, value: unknown][] {
  if (key === "seed") {
    throw new LexnormError("Seeds are not part of the grid: give their number, as in `seeds: 3`.");
  }
  if (typeof values !== "object" || values === null || Object.keys(values).length === 0) {
    throw new LexnormError(`The grid needs a list of values for ${quote(key)}, as in { hidden: [16, 32] }.`);
  }
  if (!Array.isArray(values)) return Object.entries(values);
  const names = values.map((value) => nameOf(key, value));
  if (new Set(names).size === names.length) return names.map((name, i) => [name, values[i]]);
  throw new LexnormError(
    `Two values of ${
      quote(key)
    } have one name. If they differ, name each, as in { ${key}: { first: ..., second: ... } }.`,
  );
}

/** Every combination, laid over `base`. The last key changes fastest. */
export function pointsOf(grid: Grid, base: RecipeOptions, seeds: number): SweepPoint[] {
  if (typeof grid !== "object" || grid === null || Array.isArray(grid)) {
    throw new LexnormError("A sweep needs a grid, as in { grid: { hidden: [16, 32] } }.");
  }
  const axes = Object.entries(grid).map(([key, values]) => ({ key, choices: choicesOf(key, values) }));
  const runs = axes.reduce((count, { choices }) => count * choices.length, seeds);
  if (runs > MAX_RUNS) {
    throw new LexnormError(`A sweep has up to ${MAX_RUNS} runs, and this one would have ${runs}.`);
  }

  let points: SweepPoint[] = [{ values: {}, options: base }];
  for (const { key, choices } of axes) {
    points = points.flatMap(({ values, options }) =>
      choices.map(([name, value]) => ({
        values: { ...values, [key]: name },
        options: OPTIONS.includes(key)
          ? { ...options, [key]: value }
          : { ...options, settings: { ...options.settings, [key]: value as SettingValue } },
      }))
    );
  }
  return points;
}

/** Whether a value is still itself after a trip to a worker as JSON. A reader's own part has functions, so it is not. */
export function isPlainData(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "function";
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).every(isPlainData);
}
