import type { Command } from "commander";
import { InputError, oneOf, UnusedOption } from "../base/errors.ts";
import { LETTER_CASES } from "../data/convention.ts";
import { readLabelled } from "../data/formats/mod.ts";
import { bootstrapIntervals } from "../evaluation/bootstrap.ts";
import { type Metric, misalignment, score } from "../evaluation/metrics.ts";
import { formatOfName } from "../files/text_column.ts";
import { compareCommand } from "./compare.ts";
import { withCleaningOptions } from "./normalise_command.ts";
import { scoreSheet } from "./score_cleaner.ts";
import { printColumns, printJson } from "./terminal.ts";

/** Adds `score`, and `compare` after it. */
export function scoreCommand(program: Command): void {
  const command = program.command("score")
    .description(
      "score predicted labels against gold ones, or a cleaner on a sheet of raw and corrected texts",
    )
    .argument("<gold>", "a labelled file; or, alone, the sheet: CSV, TSV, JSON Lines or xlsx")
    .argument("[predicted]", "the same tokens with predicted labels")
    .option("--case <convention>", "of labels: lower or cased; by default read off the gold ones")
    .option("--json", "print one JSON object")
    .optionsGroup("Options for a sheet:");
  withCleaningOptions(command)
    .option("--right <name>", "the column of corrected texts; by default one named like clean or corrected")
    .option("--corpus <file>", "learn from this file, and not from the sheet's raw texts")
    .action((gold, predicted, flags) => {
      const unused = command.options.find((option) => {
        const name = option.attributeName();
        return name !== "json" && name in flags && (name === "case") === (predicted === undefined);
      });
      if (unused) {
        const use = predicted === undefined ? "two files of labels" : "one sheet of raw and corrected texts";
        throw new UnusedOption(`${unused.long} is for scoring ${use}.`);
      }
      if (predicted === undefined && !formatOfName(gold) && flags.column === undefined) {
        throw new InputError(
          gold,
          "give the file of predicted labels too, or a CSV, TSV, JSON Lines or xlsx sheet of raw and corrected texts",
        );
      }
      return predicted === undefined ? scoreSheet(gold, flags) : scoreFiles(gold, predicted, flags);
    });
  command.options.find(({ long }) => long === "--column")!.description =
    "the column of raw texts; by default one named like raw or text";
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
