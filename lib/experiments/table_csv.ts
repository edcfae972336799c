import Papa from "papaparse";
import { writeAtomically } from "../base/files.ts";
import { resultsPath } from "../base/paths.ts";
import { PRESETS } from "../base/settings.ts";
import { DATASET_NAMES } from "../data/catalogue.ts";
import { findTable, type FoundCell } from "./find_table.ts";
import { devicesOf, ownCount } from "./origin.ts";
import { type FoundRun, listRuns } from "./store.ts";
import type { Table } from "./table.ts";

const FIELDS = ["dataset", "variant", "preset", "seeds", "f1", "low", "high", "published", "runs"];
const ORIGIN_FIELDS = ["device", "own", "short_pretraining"];

/** The cells that have runs, as CSV. */
export function cellsCsv(cells: readonly FoundCell[]): string {
  const data = cells.filter(({ runs }) => runs.length > 0).map((cell) => [
    cell.dataset,
    cell.variant,
    cell.preset,
    cell.runs.length,
    ...[cell.value, cell.low, cell.high, cell.published].map((figure) => figure?.toFixed(4)),
    cell.runs.map(({ id }) => id).join(" "),
    devicesOf(cell.runs),
    ownCount(cell.runs),
    cell.shortPretraining,
  ]);
  return `${Papa.unparse([[...FIELDS, ...ORIGIN_FIELDS], ...data], { newline: "\n" })}\n`;
}

/**
 * A table's published runs, for every preset and dataset of the catalogue, as CSV. `runs` are all that are published;
 * they say where it is worth looking.
 */
export async function tableCsv(table: Table, runs?: readonly FoundRun[]): Promise<string> {
  const configs = (runs ?? await listRuns({ publishedOnly: true })).map(({ config }) => config);
  const published: FoundCell[] = [];
  for (const preset of PRESETS) {
    const datasets = [...new Set([...table.datasets, ...DATASET_NAMES])]
      .filter((name) => configs.some((config) => config.dataset === name && config.preset === preset));
    const { cells } = await findTable(table, { preset, datasets, publishedOnly: true });
    // The baseline is stored for more datasets than any one table is.
    const trained = cells.filter(({ runs, baseline }) => runs.length > 0 && !baseline);
    published.push(...cells.filter((cell) => trained.some(({ dataset }) => dataset === cell.dataset)));
  }
  return cellsCsv(published);
}

/** Rebuilds `results/tables/NAME.csv` from the published records. */
export async function publishTable(table: Table): Promise<void> {
  await writeAtomically(resultsPath("tables", `${table.name}.csv`), await tableCsv(table));
}
