/** Reading and writing by path. This uses `node:fs`, which Deno has too, since `lexnorm-clean` runs it on Node. */
import { constants, existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { chmod, chown, copyFile, mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, extname, resolve } from "node:path";
import process from "node:process";
import { getSystemErrorMap } from "node:util";
import { checkSize, decodeText } from "./bytes.ts";
import { InputError } from "./errors.ts";

export { MEGABYTE, splitLines } from "./bytes.ts";

const IS_FOLDER = "this is a folder, not a file";

/** Rewords a failed file operation for the user. Anything else is returned as it is. */
export function fileError(path: string, error: unknown): unknown {
  if (!(error instanceof Error && "code" in error)) return error;
  if (error.code === "ENOENT") return new InputError(path, "no such file");
  if (error.code === "EISDIR") return new InputError(path, IS_FOLDER);
  const [, reason] = [...getSystemErrorMap().values()].find(([code]) => code === error.code) ?? [];
  return new InputError(path, reason ?? error.message.replace(/ \(os error.*/s, "").toLowerCase());
}

/** Whether a path is an ordinary file, or a link to one. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Whether a path is a pipe or a device, which can be written to but must not be replaced. */
export function isDevice(path: string): boolean {
  return existsSync(path) && !isFile(path) && !statSync(path).isDirectory();
}

/** Reads a whole file, refusing one over `limit` bytes before any of it is read. */
export async function readBytes(path: string, limit: number): Promise<Uint8Array> {
  try {
    checkSize(path, (await stat(path)).size, limit);
    const { buffer, byteOffset, length } = await readFile(path);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Reads a whole text file. A byte-order mark is dropped. */
export async function readText(path: string, limit: number, encoding = "utf-8"): Promise<string> {
  return decodeText(path, await readBytes(path, limit), encoding);
}

/** Where a write to `path` lands. A link is followed; a device or pipe is refused, since a rename would replace it. */
function targetOf(path: string): string {
  if (isDevice(path)) throw new InputError(path, "this is a device or a pipe, not a file");
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

const partialBeside = (target: string): string => `${target}.${crypto.randomUUID().slice(0, 8)}.partial`;

/** The files and folders that are half written. */
const unfinished = new Set<string>();

function removeUnfinished(): void {
  for (const path of unfinished) rmSync(path, { recursive: true, force: true });
}

/** Runs `work`, which writes a temporary file or folder. That is removed at the end, even if the process exits first. */
export async function withTemporary<T>(path: string, work: () => Promise<T>): Promise<T> {
  if (unfinished.size === 0) process.on("exit", removeUnfinished);
  unfinished.add(path);
  try {
    return await work();
  } finally {
    await rm(path, { recursive: true }).catch(() => {});
    unfinished.delete(path);
    if (unfinished.size === 0) process.off("exit", removeUnfinished);
  }
}

/**
 * Makes `path` appear whole or not at all: `produce` writes a file or folder at a temporary path beside it,
 * which is then renamed. A file that is replaced hands on its permissions.
 */
export async function produceAtomically(
  path: string,
  produce: (partial: string) => Promise<void>,
): Promise<void> {
  const target = targetOf(path), partial = partialBeside(target);
  await withTemporary(partial, async () => {
    await mkdir(dirname(path), { recursive: true });
    const old = isFile(target) ? await stat(target) : undefined;
    // Private from the start, in case the old file is.
    if (old) await writeFile(partial, "", { mode: 0o600 });
    await produce(partial);
    if (old) {
      // Only root may give a file away, and some disks have no permissions at all.
      await chown(partial, old.uid, old.gid).catch(() => chown(partial, -1, old.gid)).catch(() => {});
      await chmod(partial, old.mode & 0o777).catch(() => {});
    }
    await rename(partial, target);
  }).catch((error) => Promise.reject(fileError(path, error)));
}

/**
 * Before `path` is given new content: copies what it holds to the first free name of the form `NAME.kept-1.EXT`, and
 * gives that name. Gives undefined if there is nothing to lose.
 */
export async function keepCopy(path: string, content: Uint8Array): Promise<string | undefined> {
  try {
    if (!isFile(path) || (await readFile(path)).equals(content)) return undefined;
    const extension = extname(path), stem = path.slice(0, path.length - extension.length);
    for (let number = 1;; number++) {
      const copy = `${stem}.kept-${number}${extension}`;
      if (existsSync(copy)) continue;
      await copyFile(path, copy, constants.COPYFILE_EXCL);
      return copy;
    }
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Writes a file whole or not at all, making its folder. */
export function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  return produceAtomically(path, (partial) => writeFile(partial, content));
}

/** Refuses, before any long work, an output path that can't be written or that is one of the inputs. */
export async function checkOutput(path: string, inputs: readonly (string | undefined)[] = []): Promise<void> {
  const target = targetOf(path);
  const isTarget = (input: string): boolean =>
    (isFile(input) ? realpathSync(input) : resolve(input)) === target;
  if (inputs.some((input) => input !== undefined && isTarget(input))) {
    throw new InputError(path, "this is an input too; choose another place for the output");
  }
  if (path.endsWith("/") || existsSync(path) && !isFile(path)) throw new InputError(path, IS_FOLDER);
  try {
    const trial = partialBeside(target);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(trial, "");
    await rm(trial);
  } catch (error) {
    throw fileError(path, error);
  }
}
