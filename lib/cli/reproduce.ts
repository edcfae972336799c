import { type Command, InvalidArgumentError } from "commander";
import { LexnormError } from "../base/errors.ts";
import { throwIfStopped } from "../base/monitor.ts";
import {
  findTable,
  type FoundTable,
  MAX_SEEDS,
  planTable,
  type TableQuery,
} from "../experiments/find_table.ts";
import { type GridOptions, runGrid } from "../experiments/grid.ts";
import type { Table } from "../experiments/table.ts";
import { publishTable } from "../experiments/table_csv.ts";
import { tableNamed, TABLES } from "../experiments/tables/mod.ts";
import { serveGrid } from "../experiments/worker.ts";
import { list, type TrainingFlags, wholeNumber, withTrainingOptions } from "./options.ts";
import { lexnormCommand, notice, print, printColumns, terminalMonitor } from "./terminal.ts";

interface Flags extends TrainingFlags, Pick<GridOptions, "seeds" | "jobs" | "shard" | "force" | "publish"> {
  dataset?: string[];
  test?: string;
  variant?: string[];
  maxMinutes?: number;
  dev?: boolean;
}

const TABLE_NAMES = `${TABLES.map(({ name }) => name).join(", ")}, or all`;
const METRIC_NAMES = { wnut: "F1 (wnut)", paper: "F1 (paper)", err: "ERR" };

function shard(text: string): GridOptions["shard"] {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Expected I/N, with I from 1 to N.");
}

function minutes(text: string): number {
  if (Number(text) > 0 && Number(text) <= 30_000) return Number(text);
  throw new InvalidArgumentError("Expected a number above 0, up to 30000.");
}

export function reproduceCommand(program: Command): void {
  const command = program.command("reproduce").description(
    "run the cells of a table that are not stored, and print it",
  )
    .argument("<table>", TABLE_NAMES)
    .option("--dataset <name>", "by default, those that the table is stored for", list)
    .option("--variant <name>", "only these cells; an unknown name lists them", list);
  withTrainingOptions(command)
    .option("--test <file>", "the test set that goes with --train")
    .option("--seeds <n>", "run seeds 1 to N", wholeNumber(1, MAX_SEEDS))
    .option("--jobs <n>", "processes; by default one a core or GPU", wholeNumber(1, 1024))
    .option("--shard <i/n>", "do only this part of the grid, from 1/N to N/N", shard)
    .option("--max-minutes <n>", "stop at a checkpoint after this long; the next call goes on", minutes)
    .option("--dev", "score on the development split")
    .option("--force", "run stored cells again")
    .option("--publish", "write to results/runs and results/tables")
    .action(reproduce);
}

export function tablesCommand(program: Command): void {
  program.command("tables").description("print stored tables, and train nothing")
    .argument("[table]", TABLE_NAMES, "all")
    .option("--preset <name>", "by default cpu")
    .option("--publish", "rebuild results/tables from results/runs")
    .action(async (name: string, { preset, publish }: Flags) => {
      for (const table of tablesNamed(name)) {
        await printTable(await findTable(table, { preset }));
        if (publish) await publishTable(table);
      }
    });
}

/** What `reproduce` starts, once for each job. */
export function workerCommand(program: Command): void {
  program.command("worker", { hidden: true }).action(() => serveGrid(terminalMonitor().signal));
}

function tablesNamed(name: string): readonly Table[] {
  return name.toLowerCase() === "all" ? TABLES : [tableNamed(name)];
}

function queryOf(flags: Flags): TableQuery {
  const { train, test, dev, preset, backend, corpus, words, lexicon } = flags;
  if (test && !train) throw new LexnormError("--test goes with --train.");
  if (train && !test && !dev) {
    throw new LexnormError("--train needs --test FILE, or --dev to score on a part of it.");
  }
  const datasets = train ? [{ train, test }] : flags.dataset;
  return {
    datasets,
    variants: flags.variant,
    settings: flags.set,
    dev,
    preset,
    backend,
    corpus,
    words,
    lexicon,
  };
}

async function reproduce(name: string, flags: Flags): Promise<void> {
  const tables = tablesNamed(name), query = queryOf(flags), user = terminalMonitor();
  const timeUp = flags.maxMinutes ? [AbortSignal.timeout(Math.ceil(flags.maxMinutes * 60_000))] : [];
  const cells = (await Promise.all(tables.map((table) => planTable(table, query)))).flat();
  const { skipped, done, left, failures } = await runGrid(cells, {
    ...flags,
    worker: [...lexnormCommand(), "worker"],
    monitor: { ...user, signal: AbortSignal.any([user.signal, ...timeUp]) },
  });
  for (const table of tables) {
    await printTable(await findTable(table, query));
    if (flags.publish) await publishTable(table);
  }
  notice(`Runs: ${done} done, ${skipped} stored before, ${failures.length} failed, ${left} left.`);
  if (left > 0) notice("The same command goes on from their checkpoints.");
  if (failures.length > 0) {
    throw new LexnormError(
      `These runs failed:${failures.map(({ label, message }) => `\n  ${label}: ${message}`).join("")}`,
    );
  }
  throwIfStopped(user);
}

async function printTable({ title, preset, dev, cells, notes = [] }: FoundTable): Promise<void> {
  const fixed = (value: number | undefined): string => value?.toFixed(4) ?? "";
  await print(`${title}; preset ${preset}; ${dev ? "development" : "test"} set\n`);
  await printColumns([
    ["dataset", "variant", "metric", "ours", "95% interval", "published", "seeds", "device"],
    ...cells.map(({ dataset, variant, metric, measure, value, low, high, published, runs }) => [
      dataset,
      variant,
      measure ? "" : METRIC_NAMES[metric],
      value === undefined ? "not run" : fixed(value),
      low === undefined ? "" : `${fixed(low)} to ${fixed(high)}`,
      fixed(published),
      runs.length || "",
      [...new Set(runs.map(({ device, own }) => own ? `${device}, your run` : device))].join("; "),
    ]),
  ]);
  await print(`${notes.map((note) => `${note}\n`).join("")}\n`);
}
