/** The runs that want a GPU, the most valuable first. */
import { range } from "../../base/collections.ts";
import type { Settings } from "../../base/settings.ts";
import { BERT_BASE, isCached } from "../../embeddings/bert/hub.ts";
import type { Recipe } from "../../models/recipe.ts";
import { CLAIMS, comparisonsOf, QUESTIONS } from "../claims/claims.ts";
import { SEEDS_FOR_A_VERDICT } from "../claims/findings.ts";
import { type PlannedCell, planTable, resolver, shareOut } from "../plan_table.ts";
import type { PoolRun } from "../pool.ts";
import { shortened } from "../short_pretraining.ts";
import { runId } from "../store.ts";
import { THREE_DATASETS } from "../table.ts";
import { TABLES } from "../tables/mod.ts";

export interface QueueTerms {
  /** Names in the catalogue. One that the paper's tables are not stored for gets the runs that Twitter does. */
  datasets: readonly string[];
  preset: string;
  backend: string;
  settings?: Partial<Settings>;
}

export interface QueuedRun extends PoolRun {
  recipe: Recipe;
}

type Wish = PlannedCell & { table: string; seed: number };

/** It confirms the `paper` preset's recipe, on which all the others depend. */
const FIRST_VARIANT = "normal-learned";

const roleOf = (dataset: string): string => THREE_DATASETS.find((name) => name === dataset) ?? "twitter";

/** Every run that is wished for, in order. One may come several times. */
async function wishes({ datasets: given, preset, backend }: QueueTerms): Promise<Wish[]> {
  const datasets = [...new Set([...THREE_DATASETS.filter((name) => given.includes(name)), ...given])];
  const planned = new Map<string, Wish[]>();
  for (const table of TABLES) {
    const cells = await planTable(table, { datasets, preset, backend });
    planned.set(
      table.name,
      cells.filter(({ baseline }) => !baseline).map((cell) => ({ ...cell, table: table.name, seed: 1 })),
    );
  }
  const cellsOf = (table: string, roles: readonly string[]): Wish[] =>
    planned.get(table)!.filter(({ dataset }) => roles.includes(roleOf(dataset)));

  const table3 = cellsOf("table3", THREE_DATASETS);
  const headline = [
    ...table3.filter(({ variant, dataset }) => variant === FIRST_VARIANT && dataset === datasets[0]),
    ...table3,
    ...cellsOf("table5", ["twitter"]),
  ];

  // A verdict needs all the seeds of both sides, so a comparison's runs stay together.
  const comparisons = [...CLAIMS, ...QUESTIONS].flatMap(comparisonsOf).map(({ comparison, dataset }) =>
    comparison.sides.flatMap(([table, variant, ownPreset]) =>
      ownPreset ? [] : cellsOf(table, [dataset]).filter((cell) => cell.variant === variant)
    )
  );
  const resolve = resolver();
  const idOf = async ({ run }: Wish): Promise<string> => runId(await resolve(run), false, null);
  const begun = new Set(await Promise.all(headline.map(idOf))), near: Wish[] = [], far: Wish[] = [];
  for (const sides of comparisons) {
    const isBegun = (await Promise.all(sides.map(idOf))).every((id) => begun.has(id));
    const seeded = range(SEEDS_FOR_A_VERDICT).flatMap((i) => sides.map((side) => ({ ...side, seed: i + 1 })));
    (isBegun ? near : far).push(...seeded);
  }

  return [...headline, ...near, ...far, ...TABLES.flatMap(({ name, datasets }) => cellsOf(name, datasets))];
}

/**
 * Table 3; Table 5 on Twitter; three seeds of the claims' cells; the other tables. Systems that use no tensors are
 * left out, and so is BERT unless its weights are at hand: `withoutBert` counts those runs.
 */
export async function queueOf(terms: QueueTerms): Promise<{ runs: QueuedRun[]; withoutBert: number }> {
  const wished = (await wishes(terms)).map((wish) => ({
    ...wish,
    run: { ...wish.run, seed: wish.seed, settings: { ...wish.run.settings, ...terms.settings } },
  }));
  const distinct = new Map<string, QueuedRun>(), resolve = resolver();
  for (const { run, table, dataset, variant, seed } of await shareOut(wished, terms)) {
    const request = shortened(run)?.run ?? run;
    const recipe = await resolve(request);
    const label = `${table} ${dataset} ${variant}, seed ${seed}`;
    if (recipe.needsBackend) {
      distinct.getOrInsert(runId(recipe, false, null), { label, order: { request }, recipe });
    }
  }
  const runs = [...distinct.values()].filter(({ recipe }) =>
    recipe.config.settings["embedding.model"] !== BERT_BASE.repository || isCached(BERT_BASE)
  );
  return { runs, withoutBert: distinct.size - runs.length };
}
