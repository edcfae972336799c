/** Whole commands, from start to finish: a grid, start-up, memory, and growth with the data. */
import { join } from "node:path";
import { range, sum } from "../base/collections.ts";
import { type Dataset, developmentSplit, loadDataset } from "../data/dataset.ts";
import { writeDocuments } from "../data/formats/mod.ts";
import { threadCount } from "../engine/hardware.ts";
import { table3 } from "../experiments/tables/table3.ts";
import { type BenchContext, type Benchmark, type BenchRow, measure, median } from "./benchmark.ts";
import { torchJob } from "./torch_job.ts";

const GRID_EPOCHS = 2, TURNS = 3;
type Cost = Awaited<ReturnType<typeof measure>>;

/** Runs the commands in alternating turns, and gives each one's median cost. */
async function alternate(
  commands: readonly (readonly string[])[],
  { monitor }: BenchContext,
  turns = TURNS,
): Promise<Cost[]> {
  const costs = commands.map((): Cost[] => []);
  for (const turn of range(turns)) {
    await monitor.progress?.({ task: "Timing whole commands", done: turn, total: turns, unit: "turns" });
    for (const [i, command] of commands.entries()) costs[i]!.push(await measure(command, monitor));
  }
  return costs.map((all) => ({
    seconds: median(all.map(({ seconds }) => seconds)),
    megabytes: median(all.map(({ megabytes }) => megabytes)),
  }));
}

function lexnorm({ lexnorm, backend }: BenchContext, ...args: string[]): string[] {
  return [...lexnorm, ...args, ...backend ? ["--backend", backend] : []];
}

/** A command that trains for one epoch on these documents. */
async function trainCommand(documents: Dataset["train"], context: BenchContext): Promise<string[]> {
  const file = join(context.folder, `${documents.length}.norm`);
  await writeDocuments(file, documents);
  return lexnorm(
    context,
    "train",
    "--system=word-gru",
    `--train=${file}`,
    `--out=${file}.model`,
    "--set=epochs=1",
    "--set=batch=80",
  );
}

async function grid(context: BenchContext): Promise<BenchRow[]> {
  const twitter = await loadDataset("twitter", context),
    cells = table3.cells("twitter").filter(({ baseline }) => !baseline);
  const requests = cells.map(({ request }) => ({
    ...request,
    settings: { ...request.settings, epochs: GRID_EPOCHS },
  }));
  const { command } = await torchJob({ ...twitter, ...developmentSplit(twitter) }, requests, context);
  const variants = cells.map(({ variant }) => variant).join(",");
  const flags = [
    "--dataset=twitter",
    `--variant=${variants}`,
    `--set=epochs=${GRID_EPOCHS}`,
    "--dev",
    "--force",
  ];
  const ours = [
    "env",
    `LEXNORM_RESULTS=${context.folder}`,
    ...lexnorm(context, "reproduce", "table3", ...flags),
  ];

  // PyTorch's better thread setting is found on one of the runs.
  const trial = (await torchJob(
    { ...twitter, train: twitter.train.slice(0, 800), test: [] },
    requests.slice(0, 1),
    context,
  )).command;
  const options = [1, threadCount()],
    [single, all] = await alternate(options.map((n) => [...trial, String(n)]), context, 1);
  const threads = options[single!.seconds < all!.seconds ? 0 : 1]!;
  const [us, peer] = await alternate([ours, [...command, String(threads)]], context);
  const peerName = `PyTorch, ${threads} thread${threads > 1 ? "s" : ""}, one run after another`;
  return [{
    name: "train-grid",
    unit: "grids/hour",
    ours: 3600 / us!.seconds,
    peer: 3600 / peer!.seconds,
    peerName,
  }];
}

async function footprint(context: BenchContext): Promise<BenchRow[]> {
  const twitter = await loadDataset("twitter", context),
    tokens = sum(twitter.train.map(({ tokens }) => tokens.length));
  const pair = async (train: Dataset["train"]): Promise<string[][]> => {
    const { command } = await torchJob(
      { ...twitter, train, test: [] },
      [{ settings: { epochs: 1, batch: 80 } }],
      context,
    );
    return [await trainCommand(train, context), [...command, String(threadCount())]];
  };
  const [start, peerStart] = await alternate(await pair(twitter.train.slice(0, 1)), context);
  const tenfold = await trainCommand(range(10).flatMap(() => twitter.train), context);
  const [once, peerOnce, ten] = await alternate([...await pair(twitter.train), tenfold], context, 1);
  const smaller = "lexnorm on a tenth of the data";
  return [
    {
      name: "start-up",
      unit: "starts/minute",
      ours: 60 / start!.seconds,
      peer: 60 / peerStart!.seconds,
      peerName: "PyTorch",
    },
    {
      name: "memory",
      unit: "trainings/GB",
      ours: 1000 / once!.megabytes,
      peer: 1000 / peerOnce!.megabytes,
      peerName: "PyTorch",
    },
    {
      name: "scale-time",
      unit: "tokens/s",
      ours: 10 * tokens / ten!.seconds,
      peer: tokens / once!.seconds,
      peerName: smaller,
    },
    {
      name: "scale-memory",
      unit: "tokens/MB",
      ours: 10 * tokens / ten!.megabytes,
      peer: tokens / once!.megabytes,
      peerName: smaller,
    },
  ];
}

export const COMMAND_BENCHMARKS: readonly Benchmark[] = [
  { names: ["train-grid"], run: grid },
  { names: ["start-up", "memory", "scale-time", "scale-memory"], run: footprint },
];
