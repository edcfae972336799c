/** The command `terms`, as both `lexnorm` and `lexnorm-clean` have it. This runs on Node too. */
import type { Command } from "commander";
import type { FileContent } from "../files/source.ts";
import { filesOf } from "../normalise/files.ts";
import { intoStream } from "../normalise/streams.ts";
import type { FindTermsOptions } from "../normalise/terms/find.ts";
import { checkTermsOutput, writeTerms } from "../normalise/terms/on_disk.ts";
import { termsTable } from "../normalise/terms/table.ts";
import type { Term } from "../normalise/terms/term.ts";
import { MOST_TERMS } from "../normalise/terms/terms_of.ts";
import { frugal } from "./memory.ts";
import { counted, inputsOf, withCleaningOptions } from "./normalise_command.ts";
import { OutputClosed, standardOutput } from "./pipes.ts";
import { notice, terminalMonitor } from "./progress.ts";

type FindTerms = (input: readonly (string | FileContent)[], options: FindTermsOptions) => Promise<Term[]>;
type Flags = FindTermsOptions & { out?: string; force?: boolean };

/** Adds the command `terms`, which does its work with this package's `findTerms`. */
export function addTerms(program: Command, findTerms: FindTerms): void {
  const command = program.command("terms")
    .description("list the terms worth a person's answer, as a table that is then a --dictionary")
    .argument("[files...]", "text, CSV, TSV, JSON Lines or xlsx; by default standard input");
  withCleaningOptions(command)
    .option("--out <file>", "the table, as xlsx, CSV or TSV; by default CSV on standard output")
    .option("--force", "write even if that file exists, and keep the earlier one under another name")
    .action((files, flags) => terms(findTerms, files, flags));
}

async function terms(
  findTerms: FindTerms,
  files: readonly string[],
  { out, force, ...options }: Flags,
): Promise<void> {
  const monitor = terminalMonitor(), inputs = inputsOf(files, monitor.signal);
  if (out !== undefined) await checkTermsOutput(out, force, [...files, ...filesOf(options)]);
  else if (force) notice("warning: --force does nothing without --out.");
  const found = await findTerms(inputs, { ...options, monitor: frugal(monitor) });
  try {
    if (out !== undefined) await writeTerms(out, found, { force, monitor });
    else await intoStream(standardOutput(), (write) => write(termsTable(found, "csv")));
    notice(describe(found.length, options.dictionary !== undefined));
  } catch (error) {
    if (!(error instanceof OutputClosed)) throw error;
  }
}

function describe(count: number, hasDictionary: boolean): string {
  const noun = hasDictionary ? "new term" : "term";
  if (count === 0) return `There is no ${noun} to review.`;
  return [
    count < MOST_TERMS ? `${counted(count, noun)}.` : `The ${counted(count, noun)} that matter most.`,
    `Correct the column "to" from the top: the first rows pay most.`,
    `Then give the table to normalise as ${hasDictionary ? "one more " : ""}--dictionary.`,
  ].join(" ");
}
