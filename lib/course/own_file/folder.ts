/** Where the reader's files and answers are kept: under `results/local`, which git ignores. */
import { basename, join, relative } from "node:path";
import { InputError } from "../../base/errors.ts";
import { isFile, keepCopy, MEGABYTE, readText, writeAtomically } from "../../base/files.ts";
import { fileSha256, sha256 } from "../../base/hash.ts";
import { localResultsPath, projectPath } from "../../base/paths.ts";
import type { NamedBytes } from "../../display/widget/view.ts";

const root = (...parts: string[]): string => localResultsPath("cleaning", ...parts);

/** A file, and where its texts are. */
export interface FileChoice {
  /** Where it is on the disk. */
  path: string;
  /** None for a text file, whose lines are the texts. */
  column: readonly string[];
  /** Of a workbook. */
  sheet?: string;
  /** Of a file that is not in UTF-8. */
  encoding?: string;
}

/** The folder of the sample. No file of the reader's shares it. */
export function sampleFolder(): string {
  return root("sample");
}

/** A file's folder goes by its name, so next month's export of that name finds this month's answers. */
export function folderOf(file: string): string {
  return root("files", basename(file).replace(/[^\p{L}\p{N}_-]+/gu, "-"));
}

/** A path as the lab's file browser would lead to it. */
export function shownPath(path: string): string {
  return path.startsWith(projectPath()) ? relative(projectPath(), path) : path;
}

async function readNotes<T>(path: string): Promise<T | undefined> {
  if (!isFile(path)) return undefined;
  const text = await readText(path, MEGABYTE);
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    throw new InputError(shownPath(path), "this file is damaged; delete it");
  }
}

/** What was last chosen in the widget. Undefined stands for the sample. */
export async function savedChoice(): Promise<FileChoice | undefined> {
  const choice = await readNotes<FileChoice>(root("chosen.json"));
  return choice && { ...choice, path: join(root(), choice.path) };
}

/** The path is saved as a relative one, so that the checkout may move. */
export function saveChoice(choice: FileChoice | undefined): Promise<void> {
  const saved = choice ? { ...choice, path: relative(root(), choice.path) } : null;
  return writeAtomically(root("chosen.json"), JSON.stringify(saved));
}

/** Stores a file that came from the browser. An earlier one of its name is `kept` under another. */
export async function storeOriginal({ name, bytes }: NamedBytes): Promise<{ path: string; kept?: string }> {
  const path = join(folderOf(name), "original", basename(name)), kept = await keepCopy(path, bytes);
  await writeAtomically(path, bytes);
  return { path, kept };
}

/**
 * Writes a result. What it replaces is kept under another name, which is returned, unless that was written here too,
 * from the same `source`, and nobody has changed it since.
 */
export async function writeResult(
  folder: string,
  { name, bytes }: NamedBytes,
  source: string,
): Promise<string | undefined> {
  const path = join(folder, name), notesPath = join(folder, ".written.json");
  const written = await readNotes<Record<string, string>>(notesPath) ?? {};
  const isOurs = isFile(path) && written[name] === `${source} ${await fileSha256(path)}`;
  const kept = isOurs ? undefined : await keepCopy(path, bytes);
  await writeAtomically(path, bytes);
  await writeAtomically(notesPath, JSON.stringify({ ...written, [name]: `${source} ${sha256(bytes)}` }));
  return kept;
}
