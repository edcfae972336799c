/** Writing an output, piece by piece, to a path or a stream. */
import { createReadStream } from "node:fs";
import { mkdtemp, open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileError, isDevice, produceAtomically, withTemporary } from "../base/files.ts";
import type { Output } from "./clean_file.ts";
import type { Destination } from "./options.ts";
import { intoStream, type Write } from "./streams.ts";

/** Only a failure to write is put down to `name`, and not one of the work's own. */
async function intoFile<T>(path: string, name: string, work: (write: Write) => Promise<T>): Promise<T> {
  const refuse = (error: unknown): Promise<never> => Promise.reject(fileError(name, error));
  const file = await open(path, "w").catch(refuse);
  try {
    // On an open file, `writeFile` goes on from where the last call ended.
    return await work((part) => file.writeFile(part).catch(refuse));
  } finally {
    await file.close().catch(refuse);
  }
}

/** Runs `work` with a way to write. A file appears only if the work succeeds. */
export async function writingTo<T>(
  destination: Destination | undefined,
  work: (write: Write) => Promise<T>,
): Promise<T> {
  if (typeof destination !== "string") return await intoStream(destination, work);
  if (isDevice(destination)) return await intoFile(destination, destination, work);
  let result: T;
  await produceAtomically(destination, async (partial) => {
    result = await intoFile(partial, destination, work);
  });
  return result!;
}

/** Runs `work` with a way to write each of several files. None appears unless the whole work succeeds. */
export async function writingAll<T>(
  paths: readonly string[],
  work: (output: Output) => Promise<T>,
): Promise<T> {
  const partials: string[] = [];
  let result: T;
  const open = async (): Promise<void> => {
    const path = paths[partials.length];
    if (path === undefined) {
      result = await work((file, fill) => intoFile(partials[file]!, paths[file]!, fill));
      return;
    }
    await produceAtomically(path, (partial) => {
      partials.push(partial);
      return open();
    });
  };
  await open();
  return result!;
}

/** Runs `work` on a temporary file, which is copied to the stream only if the work succeeds. */
export async function spooledTo<T>(
  stream: WritableStream<Uint8Array>,
  work: (write: Write) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "lexnorm-")).catch((error) =>
    Promise.reject(fileError(tmpdir(), error))
  );
  const path = join(folder, "output");
  return await withTemporary(folder, async () => {
    const result = await intoFile(path, tmpdir(), work);
    await intoStream(stream, async (write) => {
      for await (const piece of createReadStream(path)) await write(piece);
    });
    return result;
  });
}
