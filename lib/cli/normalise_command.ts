/** The command `normalise`, as both `lexnorm` and `lexnorm-clean` have it. This runs on Node too. */
import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../base/errors.ts";
import { fileSource } from "../files/file_source.ts";
import type { FileContent } from "../files/source.ts";
import { checkSameFormat, filesOf } from "../normalise/files.ts";
import { isDefault } from "../normalise/in_memory.ts";
import type { FileCleaningOptions } from "../normalise/options.ts";
import type { Summary } from "../normalise/summary.ts";
import { frugal } from "./memory.ts";
import { OutputClosed, standardInput, standardOutput } from "./pipes.ts";
import { notice, terminalMonitor } from "./progress.ts";
import { noticeRepeats } from "./repeats.ts";

type NormaliseFile = (
  input: readonly (string | FileContent)[],
  options: FileCleaningOptions,
) => Promise<Summary>;
type Flags = Partial<FileCleaningOptions>;
type Call = { program: string; flags: Flags };

/** Fewer piped texts than this are a trial, and the summary does not suggest a review of them. */
const MANY_TEXTS = 20;

/** Parses a number from 0 to 1. */
export function fraction(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Expected a number from 0 to 1.");
}

/** Gathers the values of an option that may be repeated. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** Adds the options that the commands which read raw text have in common. */
export function withTextOptions(command: Command): Command {
  return command
    .option("--column <name>", "the column or JSON key that holds the text; may be repeated", repeated)
    .option("--sheet <name>", "the sheet of a workbook, if several have the column")
    .option("--encoding <name>", "of the input, such as windows-1252; by default utf-8")
    .option(
      "--model <file-or-name>",
      "a saved model, or a dataset to train the ranker on once, such as twitter",
    )
    .option(
      "--dictionary <file>",
      "from,to pairs that win over the model; of several files, the later wins",
      repeated,
    )
    .option(
      "--protect <file>",
      "case-sensitive terms that nothing changes, one a line; may be repeated",
      (path, earlier: FileContent[] = []) => [...earlier, fileSource(path)],
    )
    .option("--min-confidence <x>", "hold back the model's edits that are less sure, from 0 to 1", fraction);
}

/** Adds the command `normalise`, which does its work with this package's `normaliseFile`. */
export function addNormalise(program: Command, normaliseFile: NormaliseFile): void {
  // Both programs have this command, so here is the one place to give all their commands this behaviour.
  program.hook("preSubcommand", (_, chosen) => noticeRepeats(chosen));
  const command = program.command("normalise").alias("normalize").description(
    "clean raw text, or columns of a table",
  )
    .argument("[files...]", "text, CSV, TSV, JSON Lines or xlsx; by default standard input");
  withCleaningOptions(command)
    .option("--out <path>", "the result's file, or a folder for several; by default standard output")
    .option("--in-column", "put the cleaned text in place of the original, and add no column")
    .option("--edits <file>", "list every change there, as JSON Lines")
    .action((files, flags) => normalise(normaliseFile, files, { flags, program: program.name() }));
}

/** Adds all the options that decide how a text is cleaned. */
export function withCleaningOptions(command: Command): Command {
  return withTextOptions(command)
    .option("--keep-case", "change no capitals, and have replacements follow the text's")
    .option("--learn", "learn from the texts first, even if they are piped in")
    .option("--no-learn", "learn nothing: each row's result is independent of the others");
}

/** The inputs that a command's arguments name. With none, or for `-`, that is standard input. */
export function inputsOf(files: readonly string[], signal: AbortSignal): (string | FileContent)[] {
  if (files.indexOf("-") !== files.lastIndexOf("-")) {
    throw new InputError("standard input", "it can be read only once");
  }
  return (files.length > 0 ? files : ["-"]).map((file) => file === "-" ? standardInput(signal) : file);
}

async function normalise(
  normaliseFile: NormaliseFile,
  files: readonly string[],
  call: Call,
): Promise<void> {
  const { flags } = call, monitor = frugal(terminalMonitor()), inputs = inputsOf(files, monitor.signal);
  if (files.length === 1 && flags.out === undefined) {
    checkSameFormat(files[0]!, "standard output", flags.column);
  }
  try {
    const summary = await normaliseFile(inputs, { ...flags, out: flags.out ?? standardOutput(), monitor });
    const hints = hintsAfter(summary, inputs.every((input) => typeof input === "string") ? files : [], call);
    notice([describe(summary), summary.advice, ...hints].filter(Boolean).join("\n"));
  } catch (error) {
    if (!(error instanceof OutputClosed)) throw error;
  }
}

/** What would give a better result. There are no `files` if the texts were piped in. */
function hintsAfter(
  { texts, edits, commonestUnknown }: Summary,
  files: readonly string[],
  call: Call,
): string[] {
  const isPiped = files.length === 0, { learn, model } = call.flags;
  if (isPiped && texts < MANY_TEXTS || edits + commonestUnknown.length === 0) return [];
  const review = `To review the terms that matter most: ${termsCommand(isPiped ? ["FILE"] : files, call)}`;
  const couldLearn = isPiped && learn === undefined && isDefault(model);
  return couldLearn ? ["Piped text is not learned from. Name the file, or add --learn.", review] : [review];
}

/** The command that lists the terms of the same texts in a new file, quoted for a shell. */
function termsCommand(files: readonly string[], { flags, program }: Call): string {
  const given = { ...flags, protect: filesOf({ protect: flags.protect }) };
  const options = (["column", "sheet", "encoding", "model", "dictionary", "protect"] as const).flatMap((
    name,
  ) => [given[name] ?? []].flat().flatMap((value) => [`--${name}`, String(value)]));
  let out = "terms.xlsx";
  for (let number = 2; existsSync(out); number++) out = `terms-${number}.xlsx`;
  return [program, "terms", ...files, ...options, "--out", out]
    .map((word) => /^[\p{L}\d_./:,+-]+$/u.test(word) ? word : `'${printable(word).replaceAll("'", `'\\''`)}'`)
    .join(" ");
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
