/** The thin layer of paths over cleaning, which both packages use on Deno and on Node. */
import { extname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { checkOutput, isDevice, isFile } from "../base/files.ts";
import { fileSource } from "../files/file_source.ts";
import { type ByteSource, extensionOf, type FileContent, sourceOf } from "../files/source.ts";
import { isWorkbookName } from "../files/text_column.ts";
import { cleanFile } from "./clean_file.ts";
import type { Cleaner, TextModel } from "./cleaner.ts";
import { cleanerWith, isDefault, modelInMemory } from "./in_memory.ts";
import type { CleaningOptions, FileCleaningOptions } from "./options.ts";
import { spooledTo, writingTo } from "./outputs.ts";
import type { Write } from "./streams.ts";
import type { Summary } from "./summary.ts";

/** What a package does with the option `model` when that is a string. */
export interface ModelFinder {
  atPath(path: string): Promise<TextModel>;
  named(name: string): Promise<TextModel>;
}

const isPath = (value: unknown): value is string => typeof value === "string";

/** The paths that the options may name. */
export function filesOf({ model, dictionary, protect }: CleaningOptions): string[] {
  return [model, dictionary, protect].filter(isPath);
}

/** Loads a cleaner whose model and rules may be given by path. */
export function cleanerOnDisk(options: CleaningOptions, finder: ModelFinder): Promise<Cleaner> {
  const { model, dictionary, protect } = options;
  const opened = {
    ...options,
    dictionary: isPath(dictionary) ? fileSource(dictionary) : dictionary,
    protect: isPath(protect) ? fileSource(protect) : protect,
  };
  return cleanerWith(opened, () => {
    if (isDefault(model) || !isPath(model)) return modelInMemory(model);
    return isFile(model) || /[./]/.test(model) ? finder.atPath(model) : finder.named(model);
  });
}

/** Cleans a file whose input and outputs may be paths, with the cleaner that `load` gives. */
export async function cleanOnDisk(
  input: string | FileContent,
  options: FileCleaningOptions,
  load: () => Promise<Cleaner>,
): Promise<Summary> {
  const source = isPath(input) ? fileSource(input) : sourceOf(input, "the input"), { out, edits } = options;
  await checkOutputs(source, options);
  const work = (write: Write): Promise<Summary> =>
    writingTo(edits, (writeEdits) => cleanFile(source, options, { load, write, writeEdits }));
  return await (isPath(input) && !isPath(out) ? spooledTo(out, work) : writingTo(out, work));
}

/** Refuses an output's name that promises another format than the input's, where one of the two is a workbook. */
export function checkSameFormat(input: string, out: string, column?: string): void {
  if (isWorkbookName(input) && column !== undefined && extensionOf(out) !== extensionOf(input)) {
    throw new InputError(
      input,
      `the result is a workbook too; give --out a name that ends in ${extname(input)}`,
    );
  }
  if (isWorkbookName(out) && !isWorkbookName(input)) {
    throw new InputError(out, "the result keeps the input's format, which is not xlsx");
  }
}

async function checkOutputs(source: ByteSource, options: FileCleaningOptions): Promise<void> {
  const { out, edits, column } = options;
  if (isPath(out)) checkSameFormat(source.name, out, column);
  const written = [out, edits].filter(isPath).filter((path) => !isDevice(path));
  if (written.length === 2 && resolve(written[0]!) === resolve(written[1]!)) {
    throw new InputError(written[0]!, "--out and --edits need a file each");
  }
  const read = [source.path, ...filesOf(options)].filter((path) => path && !isDevice(path));
  for (const path of written) await checkOutput(path, read);
}
