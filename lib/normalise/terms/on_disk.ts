/** The thin layer of paths over terms, which both packages use on Deno and on Node. */
import { statSync } from "node:fs";
import { InputError } from "../../base/errors.ts";
import { checkOutput, isDevice, isFile, keepCopy } from "../../base/files.ts";
import type { Monitor } from "../../base/monitor.ts";
import { extensionOf } from "../../files/source.ts";
import { writingTo } from "../outputs.ts";
import { type TableFormat, termsTable } from "./table.ts";
import type { Term } from "./term.ts";

/** What to do about a file that is there already. */
export interface WriteTermsOptions {
  /** Write even so, and keep the earlier file as `NAME.kept-1.EXT`, or under the next free number. */
  force?: boolean;
  /** Is told that name. */
  monitor?: Monitor;
}

function formatOf(path: string): TableFormat {
  const format = isDevice(path) ? "csv" : extensionOf(path).slice(1);
  if (format === "csv" || format === "tsv" || format === "xlsx") return format;
  throw new InputError(path, "the name of a table of terms must end in .xlsx, .csv or .tsv");
}

/** Refuses a path where terms can't be written, or that may hold answers. `inputs` are the paths that are read. */
export async function checkTermsOutput(
  path: string,
  force = false,
  inputs: readonly string[] = [],
): Promise<void> {
  formatOf(path);
  if (isDevice(path)) return;
  await checkOutput(path, inputs);
  if (force || !isFile(path) || statSync(path).size === 0) return;
  throw new InputError(
    path,
    "this file exists, and may hold answers. To list only what is new, give it as --dictionary and choose another " +
      "--out. With --force it is kept under another name",
  );
}

/** Writes the table of terms, as xlsx, CSV or TSV by the file's name. It never overwrites answers. */
export async function writeTerms(
  path: string,
  terms: readonly Term[],
  { force, monitor }: WriteTermsOptions = {},
): Promise<void> {
  await checkTermsOutput(path, force);
  const bytes = termsTable(terms, formatOf(path)), kept = force && await keepCopy(path, bytes);
  const warning = `warning: ${path} was there already, and may hold answers. It is kept as ${kept}.`;
  if (kept) await (monitor ? monitor.notice?.(warning) : console.warn(warning));
  await writingTo(path, (write) => write(bytes));
}
