/** Brings a file's bytes from a server: goes on from what is already there, and tries again after a passing failure. */
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../base/errors.ts";
import { MEGABYTE } from "../base/files.ts";
import { type Monitor, throwIfStopped, tick } from "../base/monitor.ts";
import type { Source } from "./sources.ts";

/** The most that is taken from a source whose size is not pinned. */
const MAX_UNSIZED_BYTES = 100 * MEGABYTE;
/** A download ends after this many failures in a row that bring it no further. */
const ATTEMPTS = 4;
const LONGEST_PAUSE_SECONDS = 60;

/** How a file is fetched. */
export interface FetchOptions {
  /** Is told of progress and of retries, and may stop the download. */
  monitor?: Monitor;
  /** How long the server may stay silent. */
  timeoutSeconds?: number;
  /** The pause before the first retry, which then doubles. */
  pauseSeconds?: number;
  /** Sent with each request. */
  headers?: HeadersInit;
}

/** The network or the server failed, as opposed to the disk. */
export class TransferError extends Error {
  /** `isPassing` says that another try may work, and `waitSeconds` how long the server asks us to wait. */
  constructor(message: string, readonly isPassing = false, readonly waitSeconds = 0) {
    super(message);
  }
}

/** Completes `file`, which holds the start of the source or nothing. After a failure it holds what has come. */
export async function transfer(source: Source, file: Deno.FsFile, options: FetchOptions): Promise<void> {
  const { monitor = {}, pauseSeconds = 0.5 } = options;
  let furthest = file.statSync().size, failures = 0;
  for (;;) {
    try {
      return await attempt(source, file, options);
    } catch (error) {
      throwIfStopped(monitor);
      const { size } = file.statSync();
      failures = size > furthest ? 1 : failures + 1;
      furthest = Math.max(furthest, size);
      if (!(error instanceof TransferError && error.isPassing) || failures === ATTEMPTS) throw error;
      const pause = Math.min(
        Math.max(error.waitSeconds, pauseSeconds * 2 ** (failures - 1)),
        LONGEST_PAUSE_SECONDS,
      );
      await monitor.notice?.(`Downloading ${source.file}: ${error.message}. Trying again in ${pause} s.`);
      await sleep(1000 * pause, undefined, { signal: monitor.signal }).catch(() => throwIfStopped(monitor));
    }
  }
}

async function attempt(source: Source, file: Deno.FsFile, options: FetchOptions): Promise<void> {
  const { monitor = {}, timeoutSeconds = 30 } = options, connection = new AbortController();
  const signal = AbortSignal.any([connection.signal, ...monitor.signal ? [monitor.signal] : []]);
  /** Waits for the server. Whatever goes wrong on the way may pass. */
  async function fromServer<T>(waited: Promise<T>, describe: (error: Error) => string): Promise<T> {
    const timer = setTimeout(() => connection.abort(), timeoutSeconds * 1000);
    try {
      return await waited;
    } catch (error) {
      const silence = `no answer for ${timeoutSeconds} s`;
      throw new TransferError(connection.signal.aborted ? silence : describe(error as Error), true);
    } finally {
      clearTimeout(timer);
    }
  }

  const headers = new Headers(options.headers), kept = file.statSync().size;
  if (kept > 0) headers.set("range", `bytes=${kept}-`);
  // A range counts the bytes as they are sent, so they must not be compressed.
  if (kept > 0) headers.set("accept-encoding", "identity");
  try {
    const response = await fromServer(
      fetch(source.url!, { signal, headers }),
      (e) => messageOf(e.cause ?? e),
    );
    let done = startOf(response, file, kept);
    const task = `Downloading ${source.file}`, most = source.bytes ?? MAX_UNSIZED_BYTES;
    const total = source.bytes ?? done + (Number(response.headers.get("content-length")) || Infinity);
    const cut = (): string =>
      `the transfer was cut at ${done}${total < Infinity ? ` of ${total}` : ""} bytes`;
    const reader = response.body!.getReader();
    for (let chunk; (chunk = (await fromServer(reader.read(), cut)).value);) {
      if (done + chunk.length > most) {
        file.truncateSync(0);
        throw new TransferError("it is larger than the published file");
      }
      for (let written = 0; written < chunk.length;) written += await file.write(chunk.subarray(written));
      done += chunk.length;
      await tick(monitor, { task, done: Math.min(done, total - 1), total, unit: "bytes" });
    }
    if (done < (source.bytes ?? 0)) throw new TransferError(cut(), true);
    await tick(monitor, { task, done, total: done, unit: "bytes" });
  } finally {
    connection.abort();
  }
}

/** The place in the file at which the answer's bytes belong. The file is emptied if the server won't go on from its end. */
function startOf({ status, statusText, headers }: Response, file: Deno.FsFile, kept: number): number {
  if (status === 206 && headers.get("content-range")?.startsWith(`bytes ${kept}-`)) return kept;
  const refusedRange = kept > 0 && (status === 206 || status === 416);
  if (kept > 0 && status === 200 || refusedRange) file.truncateSync(0);
  if (status === 200) return 0;
  const isPassing = refusedRange || status === 408 || status === 429 || status >= 500;
  const answer = `the server answered ${status} ${statusText}`.trim();
  throw new TransferError(answer, isPassing, Number(headers.get("retry-after")) || 0);
}
