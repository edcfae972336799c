import { fileError } from "../base/files.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import { type ReadColumnOptions, readTextColumn, type TextBatch } from "./text_column.ts";
import { type ByteSource, fileSource } from "./text_stream.ts";

/** Streams the texts of a file or another source, and tells the monitor how far `task` has come. */
export async function* readWithProgress(
  input: string | ByteSource,
  { task, monitor = {}, ...options }: ReadColumnOptions & { task: string; monitor?: Monitor },
): AsyncGenerator<TextBatch> {
  const { name, bytes } = typeof input === "string" ? fileSource(input) : input;
  const found = typeof input === "string" &&
    await Deno.stat(input).catch((error) => Promise.reject(fileError(input, error)));
  const size = found && found.isFile ? found.size : Infinity;
  let read = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      read += chunk.length;
      yield chunk;
    }
  }
  for await (const batch of readTextColumn({ name, bytes: counted() }, options)) {
    yield batch;
    const done = Math.min(Math.floor(read * (batch.share ?? 1)), size - 1);
    await tick(monitor, { task, done, total: size, unit: "bytes" });
  }
  await tick(monitor, { task, done: read, total: read, unit: "bytes" });
}
