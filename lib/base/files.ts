import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError, messageOf } from "./errors.ts";

export const MEGABYTE = 1_000_000;

/** Rewords a failed file operation for the user. Anything else is returned as it is. */
export function fileError(path: string, error: unknown): unknown {
  if (error instanceof Deno.errors.NotFound) return new InputError(path, "no such file");
  if (error instanceof Deno.errors.IsADirectory) return new InputError(path, "this is a folder, not a file");
  if (error instanceof Error && "code" in error) {
    return new InputError(path, messageOf(error).replace(/ \(os error.*/s, "").toLowerCase());
  }
  return error;
}

/** Reads a whole file, refusing one over `limit` bytes before any of it is read. */
export async function readBytes(path: string, limit: number): Promise<Uint8Array> {
  try {
    const { size } = await Deno.stat(path);
    if (size > limit) {
      throw new InputError(
        path,
        `${Math.ceil(size / MEGABYTE)} MB is over the limit of ${limit / MEGABYTE} MB`,
      );
    }
    return await Deno.readFile(path);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Reads a whole text file. A byte-order mark is dropped. */
export async function readText(path: string, limit: number, encoding = "utf-8"): Promise<string> {
  const bytes = await readBytes(path, limit);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const name = encoding.toUpperCase();
    throw new InputError(path, `this is not ${name} text; save it as ${name}`);
  }
}

/** Splits at Unix, Windows and old Mac line ends. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n|\n|\r/);
}

/** Where a write to `path` lands. A link is followed; a device or pipe is refused, since a rename would replace it. */
function targetOf(path: string): string {
  if (!existsSync(path)) return resolve(path);
  const { isFile, isDirectory } = Deno.statSync(path);
  if (isFile || isDirectory) return Deno.realPathSync(path);
  throw new InputError(path, "this is a device or a pipe, not a file");
}

/**
 * Makes `path` appear whole or not at all: `produce` writes a file or folder at a temporary path beside it,
 * which is then renamed.
 */
export async function produceAtomically(
  path: string,
  produce: (partial: string) => Promise<void>,
): Promise<void> {
  const target = targetOf(path), partial = `${target}.${crypto.randomUUID().slice(0, 8)}.partial`;
  try {
    await Deno.mkdir(dirname(path), { recursive: true });
    await produce(partial);
    await Deno.rename(partial, target);
  } catch (error) {
    await Deno.remove(partial, { recursive: true }).catch(() => {});
    throw fileError(path, error);
  }
}

/** Writes a file whole or not at all, making its folder. */
export function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return produceAtomically(path, (partial) => Deno.writeFile(partial, bytes));
}

/** Refuses, before any long work, an output path that can't be written or that is one of the inputs. */
export async function checkOutput(path: string, inputs: readonly (string | undefined)[] = []): Promise<void> {
  const target = targetOf(path);
  const isSame = (input: string): boolean =>
    existsSync(input) && Deno.statSync(input).isFile
      ? Deno.realPathSync(input) === target
      : resolve(input) === target;
  if (inputs.some((input) => input !== undefined && isSame(input))) {
    throw new InputError(path, "this is an input too; choose another place for the output");
  }
  try {
    if (path.endsWith("/") || existsSync(path) && (await Deno.stat(path)).isDirectory) {
      throw new Deno.errors.IsADirectory();
    }
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.remove(await Deno.makeTempFile({ dir: dirname(path), suffix: ".partial" }));
  } catch (error) {
    throw fileError(path, error);
  }
}
