/** Finds a public file in the mirror or the cache, or else downloads it. Every copy is checked before it is used. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, LexnormError } from "../base/errors.ts";
import { withLock } from "../base/lock.ts";
import { cachePath } from "../base/paths.ts";
import type { Source } from "./sources.ts";
import { type FetchOptions, transfer, TransferError } from "./transfer.ts";
import { hasPinnedHash } from "./verify.ts";

export type { FetchOptions };

const WRONG_HASH = "its hash is not that of the published file";

function mirrorCopy({ file }: Source): string | undefined {
  const mirror = Deno.env.get("LEXNORM_MIRROR");
  return mirror && existsSync(join(mirror, file)) ? join(mirror, file) : undefined;
}

/** Where a source already lies: in `LEXNORM_MIRROR` or, failing that, in the cache. */
export function localCopy(source: Source): string | undefined {
  return mirrorCopy(source) ?? [cachePath("data", source.file)].find((path) => existsSync(path));
}

/** Whether a source can be had with no network. */
export function isAtHand(source: Source): boolean {
  return localCopy(source) !== undefined || source.archive !== undefined && isAtHand(source.archive);
}

/**
 * The path of a verified copy of a source. One that is missing from the cache, or damaged there, is downloaded. A
 * mirror is the user's, so a wrong file in it is refused and left alone.
 */
export async function fetchSource(source: Source, options: FetchOptions = {}): Promise<string> {
  const { monitor = {} } = options, mirrored = mirrorCopy(source), target = cachePath("data", source.file);
  if (mirrored) {
    if (await hasPinnedHash(source, mirrored, monitor)) return mirrored;
    throw new InputError(mirrored, `${WRONG_HASH}; delete it, or put the original there`);
  }
  const isCached = async (): Promise<boolean> =>
    existsSync(target) && await hasPinnedHash(source, target, monitor);
  if (await isCached()) return target;

  const archive = source.archive && await fetchSource(source.archive, options);
  // Named by the hash, so that a later call goes on only with the very same file.
  const partial = cachePath("data", ".partial", source.sha256 ?? source.gitBlob!);
  return await withLock(`${partial}.lock`, async () => {
    if (await isCached()) return target;
    if (existsSync(target)) await monitor.notice?.(`${target} is damaged; fetching it again.`);
    await Deno.mkdir(dirname(target), { recursive: true });
    try {
      await (archive ? extract(source, archive, partial) : download(source, partial, options));
    } catch (error) {
      if (!(error instanceof TransferError)) throw error;
      const again = error.isPassing ? "Try again later (what has come is kept), or get" : "Get";
      throw new LexnormError(
        `Could not fetch ${source.file}: ${error.message}. ${again} it from ${
          source.url ?? archive
        } by hand, ` +
          `and save it as ${target}, or as ${source.file} in a folder that LEXNORM_MIRROR names.`,
      );
    }
    await Deno.rename(partial, target);
    return target;
  }, monitor);
}

async function download(source: Source, partial: string, options: FetchOptions): Promise<void> {
  using file = await Deno.open(partial, { create: true, append: true });
  const isRight = (): Promise<boolean> => hasPinnedHash(source, partial, options.monitor);
  const kept = file.statSync().size;
  if (kept === source.bytes && await isRight()) return;
  // What an earlier call left may be damaged, so a wrong result that was built on it earns a fresh start.
  for (let tries = kept > 0 ? 2 : 1; tries > 0; tries--) {
    await transfer(source, file, options);
    if (await isRight()) return;
    file.truncateSync(0);
  }
  throw new TransferError(WRONG_HASH);
}

async function extract(source: Source, archive: string, path: string): Promise<void> {
  const { entries } = await import("tar");
  for await (const entry of entries(await Deno.readFile(archive))) {
    if (entry.path !== source.member) continue;
    await Deno.writeFile(path, await entry.bytes());
    if (await hasPinnedHash(source, path)) return;
    throw new TransferError(WRONG_HASH);
  }
  throw new TransferError(`the archive has no ${source.member}`);
}
