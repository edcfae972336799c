import { existsSync } from "node:fs";
import type { Command } from "commander";
import { CATALOGUE, DATASET_NAMES, datasetName } from "../data/catalogue.ts";
import { countCategories } from "../data/categories.ts";
import { inferCase } from "../data/convention.ts";
import { loadDataset } from "../data/dataset.ts";
import type { LabelledDocument } from "../data/document.ts";
import { fetchSource } from "../data/download.ts";
import { readLabelled } from "../data/formats/mod.ts";
import { describeOrigins, sourceOf } from "../data/sources.ts";
import { statisticsOf } from "../data/statistics.ts";
import { annotateCommands } from "./annotate.ts";
import { notice, print, printColumns, printJson, terminalMonitor } from "./terminal.ts";

type Splits = Record<string, readonly LabelledDocument[]>;

export function dataCommand(program: Command): void {
  const data = program.command("data").description("fetch, describe and build datasets");
  data.command("fetch").description("download a dataset into the cache, and print where its files are")
    .argument("<name>", DATASET_NAMES.join(", "))
    .option("--unlabelled", "also its corpus, word list and lexicons")
    .action(fetchDataset);
  data.command("stats").description(
    "count documents, tokens and changes, and sort them into the paper's categories",
  )
    .argument("<name-or-file>")
    .option("--json", "print one JSON object")
    .action(printStatistics);
  annotateCommands(data);
}

async function fetchDataset(name: string, { unlabelled }: { unlabelled?: boolean }): Promise<void> {
  const { files, resources, credit, licence } = CATALOGUE[datasetName(name)], monitor = terminalMonitor();
  if (!files) return notice("The sample is part of lexnorm, and needs no download.");
  const wanted = [...Object.values(files), ...unlabelled ? Object.values(resources).flat() : []];
  for (const file of wanted) await print(`${await fetchSource(sourceOf(file), { monitor })}\n`);
  notice(`Credit: ${credit}. Licence: ${licence}.\n${describeOrigins(wanted)}`);
}

async function splitsOf(choice: string): Promise<Splits> {
  const isName = DATASET_NAMES.some((name) => name === choice.toLowerCase());
  if (!isName && (/[./]/.test(choice) || existsSync(choice))) return { file: await readLabelled(choice) };
  const { train, dev, test } = await loadDataset(choice, { monitor: terminalMonitor() });
  return { train, ...dev && { dev }, test };
}

async function printStatistics(choice: string, { json }: { json?: boolean }): Promise<void> {
  const total = (counts: Record<string, number>): number => Object.values(counts).reduce((a, b) => a + b, 0);
  const columns = Object.entries(await splitsOf(choice)).map(([split, documents]) => {
    const { correct, erroneous } = countCategories(documents);
    const figures = {
      case: inferCase(documents),
      ...statisticsOf(documents),
      ...correct,
      "Total correct": total(correct),
      ...erroneous,
      "Total erroneous": total(erroneous),
    };
    return [split, figures as Record<string, string | number>] as const;
  });
  if (json) return await printJson(Object.fromEntries(columns));
  const title = (key: string): string =>
    key.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  await printColumns([
    ["", ...columns.map(([split]) => split)],
    ...Object.keys(columns[0]![1]).map((
      key,
    ) => [title(key), ...columns.map(([, figures]) => figures[key]!.toLocaleString("en"))]),
  ]);
}
