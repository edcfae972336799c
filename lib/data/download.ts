import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, LexnormError, messageOf } from "../base/errors.ts";
import { MEGABYTE, produceAtomically } from "../base/files.ts";
import { fileSha256 } from "../base/hash.ts";
import { type Monitor, throwIfStopped, tick } from "../base/monitor.ts";
import { cachePath } from "../base/paths.ts";
import type { Source } from "./sources.ts";

/** The most that is taken from a source whose size is not pinned. */
const MAX_UNSIZED_BYTES = 100 * MEGABYTE;

export interface FetchOptions {
  monitor?: Monitor;
  /** How long the server may stay silent. */
  timeoutSeconds?: number;
  headers?: HeadersInit;
}

/** Where a source already lies: in `LEXNORM_MIRROR` or, failing that, in the cache. */
export function localCopy({ file }: Source): string | undefined {
  const mirror = Deno.env.get("LEXNORM_MIRROR");
  return [...mirror ? [join(mirror, file)] : [], cachePath("data", file)].find((path) => existsSync(path));
}

/** Whether a source can be had with no network. */
export function isAtHand(source: Source): boolean {
  return localCopy(source) !== undefined || source.archive !== undefined && isAtHand(source.archive);
}

/** The path of a verified copy of a source, which is downloaded into the cache if there is none. */
export async function fetchSource(source: Source, options: FetchOptions = {}): Promise<string> {
  const local = localCopy(source);
  if (local) {
    if (await hasPinnedHash(source, local)) return local;
    throw new InputError(
      local,
      "its hash is not that of the published file; delete it, or put the original there",
    );
  }
  const target = cachePath("data", source.file);
  const archive = source.archive && await fetchSource(source.archive, options);
  await produceAtomically(target, async (partial) => {
    try {
      await (archive ? extract(archive, source.member!, partial) : download(source, partial, options));
      if (!await hasPinnedHash(source, partial)) {
        throw new Error("its hash is not that of the published file");
      }
    } catch (error) {
      throwIfStopped(options.monitor ?? {});
      const cause = messageOf(error instanceof Error && error.cause || error), origin = source.url ?? archive;
      throw new LexnormError(
        `Could not fetch ${source.file}: ${cause}. Get it from ${origin} by hand, and save it as ` +
          `${target}, or as ${source.file} in a folder that LEXNORM_MIRROR names.`,
      );
    }
  });
  return target;
}

async function hasPinnedHash({ sha256, gitBlob }: Source, path: string): Promise<boolean> {
  if (sha256) return await fileSha256(path) === sha256;
  const bytes = await Deno.readFile(path);
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === gitBlob;
}

async function download(source: Source, path: string, options: FetchOptions): Promise<void> {
  const { monitor = {}, timeoutSeconds = 30, headers } = options;
  const silence = new AbortController();
  const startTimer = (): ReturnType<typeof setTimeout> =>
    setTimeout(() => silence.abort(new Error(`no answer for ${timeoutSeconds} s`)), timeoutSeconds * 1000);
  let timer = startTimer();
  try {
    const signal = AbortSignal.any([silence.signal, ...monitor.signal ? [monitor.signal] : []]);
    const response = await fetch(source.url!, { signal, headers });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      throw new Error(`the server answered ${response.status} ${response.statusText}`);
    }
    const task = `Downloading ${source.file}`, most = source.bytes ?? MAX_UNSIZED_BYTES;
    const total = source.bytes ?? (Number(response.headers.get("content-length")) || most);
    let done = 0;
    const counted = new TransformStream<Uint8Array, Uint8Array>({
      async transform(chunk, controller): Promise<void> {
        clearTimeout(timer);
        timer = startTimer();
        done += chunk.length;
        if (done > most) throw new Error("it is larger than the published file");
        controller.enqueue(chunk);
        await tick(monitor, { task, done: Math.min(done, total), total, unit: "bytes" });
      },
    });
    const cut = (): Error => new Error(`the transfer was cut at ${done} of ${total} bytes`);
    await Deno.writeFile(path, response.body.pipeThrough(counted)).catch((error) => {
      // Fetch reports a broken connection as a TypeError.
      throw error instanceof TypeError ? cut() : error;
    });
    if (done < (source.bytes ?? 0)) throw cut();
  } finally {
    clearTimeout(timer);
  }
}

async function extract(archive: string, member: string, path: string): Promise<void> {
  const { entries } = await import("tar");
  for await (const entry of entries(await Deno.readFile(archive))) {
    if (entry.path === member) return await Deno.writeFile(path, await entry.bytes());
  }
  throw new Error(`the archive has no ${member}`);
}
