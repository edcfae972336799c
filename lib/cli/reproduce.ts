import { type Command, InvalidArgumentError } from "commander";
import { LexnormError } from "../base/errors.ts";
import { throwIfStopped } from "../base/monitor.ts";
import { findTable, MAX_SEEDS, planTable, type TableQuery } from "../experiments/find_table.ts";
import { type GridOptions, type GridResult, runGrid } from "../experiments/grid.ts";
import { publishTable } from "../experiments/table_csv.ts";
import { serveGrid } from "../experiments/worker.ts";
import { list, type TrainingFlags, wholeNumber, withTrainingOptions } from "./options.ts";
import { printTable, TABLE_NAMES, tablesNamed } from "./tables.ts";
import { notice, terminalMonitor } from "./terminal.ts";

interface Flags extends TrainingFlags, Pick<GridOptions, "seeds" | "jobs" | "shard" | "force" | "publish"> {
  dataset?: string[];
  test?: string;
  variant?: string[];
  maxMinutes?: number;
  dev?: boolean;
}

function shard(text: string): GridOptions["shard"] {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Expected I/N, with I from 1 to N.");
}

export function minutes(text: string): number {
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
    .option("--jobs <n>", "processes; by default one a core, or three on a GPU", wholeNumber(1, 1024))
    .option("--shard <i/n>", "do only this part of the grid, from 1/N to N/N", shard)
    .option("--max-minutes <n>", "stop at a checkpoint after this long; the next call goes on", minutes)
    .option("--dev", "score on the development split")
    .option("--force", "run stored cells again")
    .option("--publish", "write to results/runs and results/tables")
    .action(reproduce);
}

/** What `reproduce` starts, once for each job. */
export function workerCommand(program: Command): void {
  program.command("worker", { hidden: true }).action(() => serveGrid(terminalMonitor().signal));
}

function queryOf(flags: Flags): TableQuery {
  const { train, test, like, dev, preset, backend, corpus, words, lexicon } = flags;
  if (test && !train) throw new LexnormError("--test goes with --train.");
  if (like && !train) throw new LexnormError("--like goes with --train.");
  if (train && !test && !dev) {
    throw new LexnormError("--train needs --test FILE, or --dev to score on a part of it.");
  }
  const datasets = train ? [{ train, test, like }] : flags.dataset;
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
  const result = await runGrid(cells, {
    ...flags,
    monitor: { ...user, signal: AbortSignal.any([user.signal, ...timeUp]) },
  });
  for (const table of tables) {
    await printTable(await findTable(table, query));
    if (flags.publish) await publishTable(table);
  }
  reportRuns(result);
  throwIfStopped(user);
}

/** Counts the runs, and ends with an error if any failed. */
export function reportRuns({ done, skipped, failures, left }: GridResult): void {
  notice(`Runs: ${done} done, ${skipped} stored before, ${failures.length} failed, ${left} left.`);
  if (left > 0) notice("The same command goes on from their checkpoints.");
  if (failures.length > 0) {
    throw new LexnormError(
      `These runs failed:${failures.map(({ label, message }) => `\n  ${label}: ${message}`).join("")}`,
    );
  }
}
