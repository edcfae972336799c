import { existsSync } from "node:fs";
import type { Command } from "commander";
import { checkDataset, type CheckOptions } from "../annotate/check.ts";
import { draftDataset, type DraftOptions, MAX_DRAFT_DOCUMENTS } from "../annotate/draft.ts";
import { checkDraftName, writeDraft } from "../annotate/sheet.ts";
import { InputError } from "../base/errors.ts";
import { checkOutput } from "../base/files.ts";
import { filesOf } from "../normalise/files.ts";
import { counted, fraction, printable, withTextOptions } from "./normalise_command.ts";
import { wholeNumber, withSheetOptions } from "./options.ts";
import { notice, print, terminalMonitor } from "./terminal.ts";

const MOST_LISTED = 50;

/** Adds `draft` and `check` to the `data` command. */
export function annotateCommands(data: Command): void {
  const command = data.command("draft").description(
    "draw raw texts and pre-label them, to correct in a spreadsheet",
  )
    .argument("<file>", "text, CSV, TSV, JSON Lines or xlsx")
    .requiredOption("--out <file>", "the draft: xlsx (best), CSV or TSV");
  withTextOptions(command)
    .option("--patterns <file>", "a CSV file of regular expressions for whole tokens, and their labels")
    .option("--no-learn", "the model learns nothing from the file before it labels")
    .option("--size <n>", "how many texts; by default 500", wholeNumber(1, MAX_DRAFT_DOCUMENTS))
    .option("--seed <n>", "by default 1", wholeNumber(0))
    .option("--force", "replace an existing draft, which is kept under another name")
    .action(draft);
  const checking = data.command("check").description(
    "check a corrected draft or a dataset, and split it for training",
  )
    .argument("<file>", "a draft, a sheet of raw and corrected texts, or a dataset in any format")
    .option(
      "--substitutions <file>",
      "a CSV file of regular expressions and their replacements in the labels",
    )
    .option("--encoding <name>", "of a CSV file, such as windows-1252; by default utf-8")
    .option("--out <folder>", "write train.norm and test.norm there")
    .option("--test-share <x>", "by default 0.1", fraction)
    .option("--seed <n>", "of the split; by default 1", wholeNumber(0))
    .optionsGroup("Where the file is a sheet of raw and corrected texts:");
  withSheetOptions(checking).action(check);
}

async function draft(
  file: string,
  { out, force, ...options }: DraftOptions & { out: string; force?: boolean },
): Promise<void> {
  checkDraftName(out);
  await checkOutput(
    out,
    [file, ...filesOf(options), options.patterns].filter((path) => typeof path === "string"),
  );
  if (existsSync(out) && !force) {
    throw new InputError(out, "this draft exists, and may hold corrections; --force replaces it");
  }
  // Commander makes `learn` true when nothing was said, which is no request to learn.
  const { documents, read, eligible } = await draftDataset(file, {
    ...options,
    learn: options.learn && undefined,
    monitor: terminalMonitor(),
  });
  await writeDraft(out, documents);
  const doubts = documents.flatMap((document) => document.doubts);
  notice(
    `Of ${counted(read, "text")}, ${eligible.toLocaleString("en")} had a non-English word. ${out} has ` +
      `${counted(documents.length, "text")} and ${counted(doubts.length, "token")}, ${
        doubts.filter(Boolean).length
      } marked as doubtful.\n` +
      "Correct the label column: empty to delete a token, with a space to split it. Then run data check on it.",
  );
}

async function check(file: string, options: CheckOptions): Promise<void> {
  const { documents, misaligned, inconsistencies, substituted, files } = await checkDataset(file, options);
  const listed = (lines: string[]): string[] =>
    [
      ...lines.slice(0, MOST_LISTED),
      ...lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [],
    ]
      .map((line) => `  ${line}`);
  if (misaligned.length > 0) {
    const faults = listed(misaligned.map(({ row, problem }) => `row ${row}: ${problem}`));
    throw new InputError(
      file,
      [`${counted(misaligned.length, "misaligned row")}; nothing was written`, ...faults].join("\n"),
    );
  }
  const lines = [
    `${counted(documents.length, "document")}, all aligned.`,
    ...options.substitutions ? [`Substitutions changed ${counted(substituted, "label")}.`] : [],
    `${counted(inconsistencies.length, "term")} labelled in several ways${
      inconsistencies.length > 0 ? ":" : "."
    }`,
    ...listed(
      inconsistencies.map(({ kind, term, labels }) =>
        `${kind} ${printable(term)}: ${
          labels.map(([label, count]) => `${printable(label)} (${count})`).join(", ")
        }`
      ),
    ),
    files ? `Wrote ${files.train} and ${files.test}.` : "Add --out FOLDER to write training and test files.",
  ];
  await print(`${lines.join("\n")}\n`);
}
