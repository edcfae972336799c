/** Options that several commands share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { PRESETS } from "../base/settings.ts";
import { BACKEND_NAMES } from "../engine/backend.ts";

/** Parses a whole number within a range. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Expected a whole number, ${range}.`);
  };
}

/** Parses a list with commas; the option may also be repeated. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((item) => item.trim()).filter(Boolean)];
}

export function assignment(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError("Expected KEY=VALUE.");
  return { ...earlier, [key.trim()]: value! };
}

export function backendOption(): Option {
  return new Option("--backend <name>", `${BACKEND_NAMES.join(", ")}; by default the best that works`);
}

export interface TrainingFlags {
  train?: string;
  like?: string;
  preset?: string;
  backend?: string;
  corpus?: string;
  words?: string;
  lexicon?: string;
  set?: Record<string, string>;
}

/** Adds the options that `train` and `reproduce` have in common. */
export function withTrainingOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--train <file>", "your own labelled file, or a sheet of raw and corrected texts").conflicts(
        "dataset",
      ),
    )
    .addOption(
      new Option("--like <dataset>", "train on your file as on this dataset, and with its unlabelled text")
        .conflicts("dataset"),
    )
    .option("--preset <name>", `${PRESETS.join(", ")}; by default cpu`)
    .addOption(backendOption())
    .option("--corpus <file>", "unlabelled text, one document a line")
    .option("--words <file>", "correct words, one a line")
    .option("--lexicon <file>", "pairs of a misspelling and its correction")
    .option("--set <key=value>", "change a setting; an unknown key lists them", assignment);
}

/** Adds the options that say where a sheet has its raw and its corrected texts. */
export function withSheetOptions(command: Command): Command {
  return command
    .option("--column <name>", "the column of raw texts; by default one named like raw or text")
    .option("--right <name>", "the column of corrected texts; by default one named like clean or corrected")
    .option("--sheet <name>", "the sheet of a workbook, if several have the columns");
}
