import { type Command, Option } from "commander";
import { METRIC_NAMES } from "../evaluation/metrics.ts";
import { findSideBySide, type FoundTable, type TableQuery } from "../experiments/find_table.ts";
import { devicesOf, ownNote, pretrainingNote } from "../experiments/origin.ts";
import type { Table } from "../experiments/table.ts";
import { cellsCsv } from "../experiments/table_csv.ts";
import { tableNamed, TABLES } from "../experiments/tables/mod.ts";
import { LexnormError } from "../base/errors.ts";
import { list } from "./options.ts";
import { print, printColumns } from "./terminal.ts";

const FORMATS = ["text", "csv", "markdown", "latex"] as const;

interface Flags {
  preset?: string;
  dataset?: string[];
  format: typeof FORMATS[number];
}

export const TABLE_NAMES = `${TABLES.map(({ name }) => name).join(", ")}, or all`;

export function tablesNamed(name: string): readonly Table[] {
  return name.toLowerCase() === "all" ? TABLES : [tableNamed(name)];
}

export function tablesCommand(program: Command): void {
  program.command("tables").description("print stored tables, and train nothing")
    .argument("[table]", TABLE_NAMES, "all")
    .option("--preset <name>", "by default cpu, with any paper runs beside")
    .option("--dataset <name>", "by default, those that the table is stored for", list)
    .addOption(new Option("--format <name>", "how to write them").choices(FORMATS).default("text"))
    .action(async (name: string, { preset, dataset, format }: Flags) => {
      const tables = tablesNamed(name);
      if (format === "csv" && tables.length > 1) {
        throw new LexnormError("A CSV holds one table: name it, as in `tables table5 --format csv`.");
      }
      for (const table of tables) await printAs(format, table, { preset, datasets: dataset });
    });
}

async function printAs(format: Flags["format"], table: Table, query: TableQuery): Promise<void> {
  if (format === "text") return await printTable(await findSideBySide(table, query));
  if (format === "csv") return await print(cellsCsv((await findSideBySide(table, query)).cells));
  const { resultsTable } = await import("../display/results.ts");
  await print(`${(await resultsTable(table, query))[format]()}\n`);
}

/** A line for each cell, under the name that `--variant` takes. */
export async function printTable({ title, dev, cells, notes = [] }: FoundTable): Promise<void> {
  const fixed = (value: number | undefined): string =>
    value?.toFixed(value > 1 && Number.isInteger(value) ? 0 : 4) ?? "";
  await print(`${title}; ${dev ? "development" : "test"} set\n`);
  await printColumns([
    ["dataset", "variant", "metric", "ours", "95% interval", "published", "seeds", "preset", "device"],
    ...cells.map((
      { dataset, variant, metric, measure, value, low, high, published, runs, preset, shortPretraining },
    ) => [
      dataset,
      variant,
      measure ? "" : METRIC_NAMES[metric],
      value === undefined ? "not run" : fixed(value),
      low === undefined ? "" : `${fixed(low)} to ${fixed(high)}`,
      fixed(published),
      runs.length || "",
      shortPretraining ? `${preset}, short pre-training` : preset,
      [devicesOf(runs), ownNote(runs)].filter(Boolean).join(", "),
    ]),
  ]);
  await print(`${[...notes, pretrainingNote(cells)].filter(Boolean).map((note) => `${note}\n`).join("")}\n`);
}
