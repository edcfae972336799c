import type { Command } from "commander";
import { InputError, oneOf } from "../base/errors.ts";
import { LETTER_CASES } from "../data/convention.ts";
import { readLabelled } from "../data/formats/mod.ts";
import { bootstrapIntervals } from "../evaluation/bootstrap.ts";
import { type Metric, misalignment, score } from "../evaluation/metrics.ts";
import { compareCommand } from "./compare.ts";
import { printColumns, printJson } from "./terminal.ts";

/** Adds `score`, and `compare` after it. */
export function scoreCommand(program: Command): void {
  program.command("score").description("score predicted labels against gold ones")
    .argument("<gold>").argument("<predicted>")
    .option("--case <convention>", "lower or cased; by default read off the gold labels")
    .option("--json", "print one JSON object")
    .action(scoreFiles);
  compareCommand(program);
}

async function scoreFiles(
  goldFile: string,
  predictedFile: string,
  flags: { case?: string; json?: boolean },
): Promise<void> {
  const options = { case: flags.case === undefined ? undefined : oneOf("case", flags.case, LETTER_CASES) };
  const gold = await readLabelled(goldFile), predicted = await readLabelled(predictedFile);
  const problem = misalignment(gold, predicted);
  if (problem) throw new InputError(predictedFile, `it does not match ${goldFile}: ${problem}`);
  const scores = score(gold, predicted, options);
  if (flags.json) return await printJson(scores);

  const intervals = bootstrapIntervals(gold, predicted, options),
    fixed = (value: number): string => value.toFixed(4);
  const interval = (metric: Metric): string =>
    `${fixed(intervals[metric].low)} to ${fixed(intervals[metric].high)}`;
  await printColumns([
    ["metric", "score", "95% interval", "precision", "recall"],
    ...(["wnut", "paper"] as const).map((metric) => {
      const { precision, recall, f1 } = scores[metric];
      return [`F1 (${metric})`, fixed(f1), interval(metric), fixed(precision), fixed(recall)];
    }),
    ["ERR", fixed(scores.err), interval("err")],
  ]);
}
