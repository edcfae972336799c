/** Checks a file against its pinned hash. */
import { createHash } from "node:crypto";
import { fileError, MEGABYTE } from "../base/files.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import type { Source } from "./sources.ts";

/** A smaller file is checked in the blink of an eye, and needs no progress. */
const LARGE_BYTES = 50 * MEGABYTE;

/** Whether the file at `path` is the one that the source names. */
export async function hasPinnedHash(source: Source, path: string, monitor: Monitor = {}): Promise<boolean> {
  try {
    const { size: total } = await Deno.stat(path), task = `Checking ${source.file}`;
    const hash = source.sha256 ? createHash("sha256") : createHash("sha1").update(`blob ${total}\0`);
    let done = 0;
    for await (const chunk of (await Deno.open(path)).readable) {
      hash.update(chunk);
      if (total >= LARGE_BYTES) {
        await tick(monitor, { task, done: done += chunk.length, total, unit: "bytes" });
      }
    }
    return hash.digest("hex") === (source.sha256 ?? source.gitBlob);
  } catch (error) {
    throw fileError(path, error);
  }
}
