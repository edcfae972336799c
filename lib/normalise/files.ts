/** The thin layer of paths over cleaning, which both packages use on Deno and on Node. */
import { existsSync, statSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { InputError, quote } from "../base/errors.ts";
import { checkOutput, isDevice, isFile } from "../base/files.ts";
import { type ColumnOptions, columnsOf } from "../files/batch.ts";
import { fileSource } from "../files/file_source.ts";
import { type ByteSource, extensionOf, type FileContent, listOf, sourceOf } from "../files/source.ts";
import { formatOfName, isWorkbookName } from "../files/text_column.ts";
import { checkOneStream, cleanFiles, intoOneStream, type Output } from "./clean_file.ts";
import type { Cleaner, TextModel } from "./cleaner.ts";
import { cleanerWith, isDefault, modelInMemory } from "./in_memory.ts";
import { type CleaningOptions, dictionariesOf, type FileCleaningOptions } from "./options.ts";
import { spooledTo, writingAll, writingTo } from "./outputs.ts";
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
  const lists = [...dictionariesOf(dictionary), ...Array.isArray(protect) ? protect.map(Object) : [protect]];
  return [model, ...lists].map((file) => isPath(file) ? file : Object(file).path).filter(isPath);
}

/** Loads a cleaner whose model and rules may be given by path. */
export function cleanerOnDisk(options: CleaningOptions, finder: ModelFinder): Promise<Cleaner> {
  const { model, dictionary, protect } = options;
  const opened = {
    ...options,
    dictionary: dictionariesOf(dictionary).map((given) => isPath(given) ? fileSource(given) : given),
    protect: isPath(protect) ? fileSource(protect) : protect,
  };
  return cleanerWith(opened, () => {
    if (isDefault(model) || !isPath(model)) return modelInMemory(model);
    return isFile(model) || /[./]/.test(model) ? finder.atPath(model) : finder.named(model);
  });
}

/** One file or several, given by path or by content, as sources. */
export function sourcesOnDisk(input: string | FileContent | readonly (string | FileContent)[]): ByteSource[] {
  return listOf(input).map((file) => isPath(file) ? fileSource(file) : sourceOf(file, "the input"));
}

/** Cleans files whose inputs and outputs may be paths, with the cleaner that `load` gives. */
export async function cleanOnDisk(
  input: string | FileContent | readonly (string | FileContent)[],
  options: FileCleaningOptions,
  load: () => Promise<Cleaner>,
): Promise<Summary> {
  const sources = sourcesOnDisk(input), { out, edits } = options;
  const clean = (output: Output): Promise<Summary> =>
    writingTo(edits, (writeEdits) => cleanFiles(sources, options, { load, output, writeEdits }));
  if (isPath(out) && !isDevice(out) && (sources.length > 1 || isFolder(out))) {
    const paths = pathsIn(out, sources);
    await checkOutputs(paths, sources, options);
    return await writingAll(paths, clean);
  }
  checkOneStream(sources, options);
  if (isPath(out)) checkSameFormat(sources[0]!.name, out, options.column);
  await checkOutputs([out].filter(isPath), sources, options);
  const work = (write: Write): Promise<Summary> => clean(intoOneStream(write));
  return await (listOf(input).some(isPath) && !isPath(out) ? spooledTo(out, work) : writingTo(out, work));
}

function isFolder(path: string): boolean {
  return path.endsWith("/") || existsSync(path) && statSync(path).isDirectory();
}

/** Where each file goes in a folder: under its own name. */
function pathsIn(folder: string, sources: readonly ByteSource[]): string[] {
  const isNamedAsFile = formatOfName(folder) || extensionOf(folder) === ".txt";
  if (isFile(folder) || !isFolder(folder) && isNamedAsFile) {
    throw new InputError(
      folder,
      "with several files, --out names a folder, and each goes there under its own name",
    );
  }
  const taken = new Map<string, string>();
  return sources.map(({ name }) => {
    if (["standard input", "the input"].includes(name)) {
      throw new InputError(folder, `this is a folder, and ${name} has no name to go under there`);
    }
    // Many disks take names that differ only in their capitals for one.
    const key = basename(name).normalize().toLowerCase(), other = taken.get(key);
    if (other !== undefined) {
      throw new InputError(
        name,
        `this and ${quote(other)} would have one name in ${folder}; clean them apart`,
      );
    }
    taken.set(key, name);
    return join(folder, basename(name));
  });
}

/** Refuses an output's name that promises another format than the input's, where one of the two is a workbook. */
export function checkSameFormat(input: string, out: string, column?: ColumnOptions["column"]): void {
  if (isWorkbookName(input) && columnsOf(column).length > 0 && extensionOf(out) !== extensionOf(input)) {
    throw new InputError(
      input,
      `the result is a workbook too; give --out a name that ends in ${extname(input)}`,
    );
  }
  if (isWorkbookName(out) && !isWorkbookName(input)) {
    throw new InputError(out, "the result keeps the input's format, which is not xlsx");
  }
}

async function checkOutputs(
  paths: readonly string[],
  sources: readonly ByteSource[],
  options: FileCleaningOptions,
): Promise<void> {
  const { out, edits } = options,
    isEdits = (path: string): boolean => isPath(edits) && resolve(path) === resolve(edits);
  const shared = [...paths, out].filter(isPath).find((path) => !isDevice(path) && isEdits(path));
  if (shared) throw new InputError(shared, "--out and --edits need a file each");
  const read = [...sources.map(({ path }) => path), ...filesOf(options)].filter((path) =>
    path && !isDevice(path)
  );
  for (const path of [...paths, edits].filter(isPath)) {
    if (!isDevice(path)) await checkOutput(path, read);
  }
}
