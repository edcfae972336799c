/** A user's file as bytes, whether it comes from a disk, a pipe, a download or a page's file picker. */
import { checkSize, joinBytes } from "../base/bytes.ts";
import { LexnormError } from "../base/errors.ts";
import { type Monitor, throwIfStopped } from "../base/monitor.ts";

/** Bytes that arrive in pieces, and their name in messages. */
export interface ByteSource {
  /** Its ending tells the format, as in `reports.csv`. */
  readonly name: string;
  /** The file behind it, if there may be one, so that no output replaces it. */
  readonly path?: string;
  /** How many bytes will come, if that is known. */
  readonly size?: number;
  /** The pieces, such as a `ReadableStream`. */
  readonly bytes: AsyncIterable<Uint8Array>;
  /** The pieces again from the start, if they can be had twice. */
  again?(): AsyncIterable<Uint8Array>;
}

/** What a file holds: its bytes, with or without a name; a `Blob` or `File`; or a stream with a name. */
export type FileContent = Uint8Array | ArrayBuffer | Blob | { name: string; bytes: Uint8Array } | ByteSource;

/** Bytes that are all in memory are handed on in pieces of this size, so that long work can report and stop. */
const PIECE_BYTES = 65_536;

/** Whether a value is one of the kinds of {@link FileContent}. */
export function isFileContent(value: unknown): value is FileContent {
  if (value instanceof Uint8Array || value instanceof ArrayBuffer || value instanceof Blob) return true;
  const { name, bytes } = Object(value);
  return typeof name === "string" && typeof bytes === "object" && bytes !== null &&
    (Symbol.asyncIterator in bytes || Symbol.iterator in bytes);
}

/** One file, or a list of them, as a list. */
export function listOf<T>(files: T | readonly T[]): readonly T[] {
  if (!Array.isArray(files)) return [files as T];
  if (files.length === 0) throw new LexnormError("The list of files is empty.");
  return files;
}

/** Any content as a source. It is called `name` unless it has a name of its own. */
export function sourceOf(content: FileContent, name: string): ByteSource {
  if (content instanceof Uint8Array || content instanceof ArrayBuffer) {
    return sourceOf(new Blob([content as BlobPart]), name);
  }
  if (content instanceof Blob) {
    const again = (): AsyncIterable<Uint8Array> => piecesOf(content);
    return { name: (content as Partial<File>).name ?? name, size: content.size, bytes: again(), again };
  }
  return content.bytes instanceof Uint8Array ? sourceOf(content.bytes, content.name) : content as ByteSource;
}

async function* piecesOf(blob: Blob): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < blob.size; start += PIECE_BYTES) {
    yield new Uint8Array(await blob.slice(start, start + PIECE_BYTES).arrayBuffer());
  }
}

/** The same pieces, but a wait for the next one, which a pipe may never send, ends when the monitor asks to stop. */
export async function* untilStopped(
  bytes: ByteSource["bytes"],
  monitor: Monitor,
): AsyncGenerator<Uint8Array> {
  const pieces = (async function* (): AsyncGenerator<Uint8Array> {
    yield* bytes;
  })();
  let wake = (): void => {};
  const onStop = (): void => wake();
  monitor.signal?.addEventListener("abort", onStop);
  try {
    while (true) {
      throwIfStopped(monitor);
      const next = await new Promise<IteratorResult<Uint8Array> | void>((resolve, reject) => {
        wake = resolve;
        pieces.next().then(resolve, reject);
      });
      if (next?.done) return;
      if (next) yield next.value;
    }
  } finally {
    monitor.signal?.removeEventListener("abort", onStop);
    // Closing waits for any read that is under way.
    const closed = pieces.return(undefined).catch(() => {});
    if (!monitor.signal?.aborted) await closed;
  }
}

/** All of a source's bytes. One of more than `limit` is refused. */
export async function allBytes({ name, size = 0, bytes }: ByteSource, limit: number): Promise<Uint8Array> {
  checkSize(name, size, limit);
  const pieces: Uint8Array[] = [];
  let read = 0;
  for await (const piece of bytes) {
    checkSize(name, read += piece.length, limit);
    pieces.push(piece);
  }
  return joinBytes(pieces);
}

/** The ending of a file's name, with its dot and in lower case, or the empty string. */
export function extensionOf(name: string): string {
  return /(?<=[^/\\])\.[^./\\]*$/.exec(name)?.[0].toLowerCase() ?? "";
}
