import Papa from "papaparse";
import { writeAtomically } from "../base/files.ts";
import { resultsPath } from "../base/paths.ts";
import { PRESETS } from "../base/settings.ts";
import { DATASET_NAMES } from "../data/catalogue.ts";
import { findTable } from "./find_table.ts";
import type { Table } from "./table.ts";

const FIELDS = ["dataset", "variant", "preset", "seeds", "f1", "low", "high", "published", "runs"];

/** A table's published runs, for every preset and dataset of the catalogue, as CSV. */
export async function tableCsv(table: Table): Promise<string> {
  const datasets = [...new Set([...table.datasets, ...DATASET_NAMES])], data: unknown[][] = [];
  for (const preset of PRESETS) {
    const { cells } = await findTable(table, { preset, datasets, publishedOnly: true });
    // The baseline is stored for more datasets than any one table is.
    const stored = cells.filter(({ runs }) => runs.length > 0);
    const shown = new Set(stored.filter(({ baseline }) => !baseline).map(({ dataset }) => dataset));
    for (const { dataset, variant, runs, value, low, high, published } of stored) {
      const figures = [value, low, high, published].map((figure) => figure?.toFixed(4));
      if (shown.has(dataset)) {
        data.push([
          dataset,
          variant,
          preset,
          runs.length,
          ...figures,
          runs.map(({ id }) => id).join(" "),
        ]);
      }
    }
  }
  return `${Papa.unparse([FIELDS, ...data], { newline: "\n" })}\n`;
}

/** Rebuilds `results/tables/NAME.csv` from the published records. */
export async function publishTable(table: Table): Promise<void> {
  await writeAtomically(resultsPath("tables", `${table.name}.csv`), await tableCsv(table));
}
