/** Archives as files. `archive_format.ts` says what is in one. */
import { type ArchiveKind, decodeArchive, encodeArchive, MAX_ARCHIVE_BYTES } from "./archive_format.ts";
import { readBytes, writeAtomically } from "./files.ts";

export { type ArchiveKind, checkFormat } from "./archive_format.ts";

/** Writes an archive whole or not at all. Keys that come from users' text belong in a Map, not an object. */
export function writeArchive(path: string, kind: ArchiveKind, content: unknown): Promise<void> {
  return writeAtomically(path, encodeArchive(kind, content));
}

/** Reads an archive, refusing another kind, a newer format and a damaged file. */
export async function readArchive<T>(path: string, kind: ArchiveKind): Promise<T> {
  return decodeArchive<T>(path, await readBytes(path, MAX_ARCHIVE_BYTES), kind);
}
