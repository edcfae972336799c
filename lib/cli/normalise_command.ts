/** The command `normalise`, as both `lexnorm` and `lexnorm-clean` have it. This runs on Node too. */
import { type Command, InvalidArgumentError } from "commander";
import type { FileContent } from "../files/source.ts";
import { checkSameFormat } from "../normalise/files.ts";
import type { FileCleaningOptions } from "../normalise/options.ts";
import type { Summary } from "../normalise/summary.ts";
import { OutputClosed, standardInput, standardOutput } from "./pipes.ts";
import { notice, terminalMonitor } from "./progress.ts";

type NormaliseFile = (input: string | FileContent, options: FileCleaningOptions) => Promise<Summary>;
type Flags = Partial<FileCleaningOptions>;

/** Parses a number from 0 to 1. */
export function fraction(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Expected a number from 0 to 1.");
}

function once(text: string, earlier?: string): string {
  if (earlier === undefined) return text;
  throw new InvalidArgumentError("This option may be given only once.");
}

/** Adds the options that `normalise` and `data draft` have in common. */
export function withTextOptions(command: Command): Command {
  return command
    .option("--column <name>", "the column or JSON key that holds the text", once)
    .option("--sheet <name>", "the sheet of a workbook, if several have the column")
    .option("--encoding <name>", "of the input, such as windows-1252; by default utf-8")
    .option(
      "--model <file-or-name>",
      "a saved model, or a dataset to train the ranker on once, such as twitter",
    )
    .option("--dictionary <file>", "a CSV file of from,to pairs, which win over the model", once)
    .option("--protect <file>", "case-sensitive terms that nothing changes, one a line", once)
    .option("--min-confidence <x>", "hold back the model's edits that are less sure, from 0 to 1", fraction);
}

/** Adds the command `normalise`, which does its work with this package's `normaliseFile`. */
export function addNormalise(program: Command, normaliseFile: NormaliseFile): void {
  const command = program.command("normalise").alias("normalize").description(
    "clean raw text, or a column of a table",
  )
    .argument("[file]", "text, CSV, TSV, JSON Lines or xlsx; by default standard input");
  withTextOptions(command)
    .option("--out <file>", "where the result goes, in the input's format; by default standard output")
    .option("--keep-case", "change no capitals, and have replacements follow the text's")
    .option("--edits <file>", "list every change there, as JSON Lines")
    .action((file, flags) => normalise(normaliseFile, file, flags));
}

async function normalise(
  normaliseFile: NormaliseFile,
  file: string | undefined,
  flags: Flags,
): Promise<void> {
  const monitor = terminalMonitor(), isPiped = file === undefined || file === "-";
  const input = isPiped ? standardInput(monitor.signal) : file;
  if (!isPiped && flags.out === undefined) checkSameFormat(file, "standard output", flags.column);
  try {
    notice(describe(await normaliseFile(input, { ...flags, out: flags.out ?? standardOutput(), monitor })));
  } catch (error) {
    if (!(error instanceof OutputClosed)) throw error;
  }
}

/** A count with its noun. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The user's text, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\ufffd") || "(nothing)";
}

function describe({ texts, changedTexts, edits, commonestEdits, commonestUnknown }: Summary): string {
  const list = (title: string, items: [count: number, text: string][]): string[] =>
    items.length === 0
      ? []
      : [title, ...items.map(([count, text]) => `${count.toLocaleString("en").padStart(9)}  ${text}`)];
  return [
    `${counted(edits, "edit")} in ${changedTexts.toLocaleString("en")} of ${counted(texts, "text")}.`,
    ...list(
      "Commonest edits:",
      commonestEdits.map(({ from, to, count }) => [count, `${printable(from)} → ${printable(to)}`]),
    ),
    ...list("Commonest unknown words, left alone:", commonestUnknown.map(({ word, count }) => [count, word])),
  ].join("\n");
}
