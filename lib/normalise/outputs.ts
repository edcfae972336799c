import { existsSync } from "node:fs";
import { fileError, produceAtomically } from "../base/files.ts";

export type Write = (part: string | Uint8Array) => Promise<void>;

/** A file's path, or a stream such as standard output, which is left open. */
export type Destination = string | WritableStream<Uint8Array>;

async function intoStream<T>(
  stream: WritableStream<Uint8Array>,
  work: (write: Write) => Promise<T>,
): Promise<T> {
  const writer = stream.getWriter(), encoder = new TextEncoder();
  try {
    return await work(async (part) => {
      if (part.length > 0) await writer.write(typeof part === "string" ? encoder.encode(part) : part);
    });
  } finally {
    writer.releaseLock();
  }
}

async function intoFile<T>(path: string, work: (write: Write) => Promise<T>): Promise<T> {
  const { writable } = await Deno.open(path, { write: true, create: true, truncate: true });
  try {
    const result = await intoStream(writable, work);
    // Closing writes out what the stream has buffered.
    await writable.close();
    return result;
  } catch (error) {
    await writable.abort().catch(() => {});
    throw error;
  }
}

/** Whether a path is a pipe or a device, which can be written to but must not be replaced. */
export function isDevice(path: string): boolean {
  const found = existsSync(path) && Deno.statSync(path);
  return found && !found.isFile && !found.isDirectory;
}

/** Runs `work` with a way to write, piece by piece. A file appears only if the work succeeds. */
export async function writingTo<T>(
  destination: Destination | undefined,
  work: (write: Write) => Promise<T>,
): Promise<T> {
  if (destination === undefined) return await work(() => Promise.resolve());
  if (typeof destination !== "string") return await intoStream(destination, work);
  if (isDevice(destination)) {
    return await intoFile(destination, work).catch((error) => Promise.reject(fileError(destination, error)));
  }
  let result: T;
  // A link is followed, not replaced.
  const path = existsSync(destination) ? await Deno.realPath(destination) : destination;
  await produceAtomically(path, async (partial) => void (result = await intoFile(partial, work)));
  return result!;
}

/** Runs `work` on a temporary file, which is copied to the stream only if the work succeeds. */
export async function spooledTo<T>(
  stream: WritableStream<Uint8Array>,
  work: (write: Write) => Promise<T>,
): Promise<T> {
  const path = await Deno.makeTempFile({ prefix: "lexnorm-" });
  try {
    const result = await intoFile(path, work);
    await (await Deno.open(path)).readable.pipeTo(stream, { preventClose: true });
    return result;
  } finally {
    await Deno.remove(path);
  }
}
