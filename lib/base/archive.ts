/**
 * The binary container of models, checkpoints and cached embeddings: a line such as `lexnorm model 1`, a CRC-32 of
 * the rest (four bytes, big-endian), then one CBOR value. Typed arrays and Maps survive the trip.
 */
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { Encoder } from "cbor-x/index-no-eval";
import { InputError } from "./errors.ts";
import { MEGABYTE, readBytes, writeAtomically } from "./files.ts";

const MAX_ARCHIVE_BYTES = 4000 * MEGABYTE;

/** What an archive holds, and the newest version of it that this program writes and reads. */
export interface ArchiveKind {
  name: string;
  format: number;
}

/** Refuses something stored by a newer lexnorm, by name. */
export function checkFormat(file: string, kind: ArchiveKind, format: number): void {
  if (format <= kind.format) return;
  const known = `this lexnorm reads up to version ${kind.format}`;
  throw new InputError(file, `this ${kind.name} has format version ${format}, and ${known}; update lexnorm`);
}

// An encoder keeps its largest buffer, so each call makes its own.
const codec = (): Encoder => new Encoder({ useRecords: false, mapsAsObjects: true, tagUint8Array: true });

/** Writes an archive whole or not at all. Keys that come from users' text belong in a Map, not an object. */
export function writeArchive(path: string, kind: ArchiveKind, content: unknown): Promise<void> {
  const body = codec().encode(content);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc32(body));
  return writeAtomically(
    path,
    Buffer.concat([Buffer.from(`lexnorm ${kind.name} ${kind.format}\n`), checksum, body]),
  );
}

/** Reads an archive, refusing another kind, a newer format and a damaged file. */
export async function readArchive<T>(path: string, kind: ArchiveKind): Promise<T> {
  const { buffer, byteOffset, length } = await readBytes(path, MAX_ARCHIVE_BYTES);
  const bytes = Buffer.from(buffer, byteOffset, length);
  const [header, name, format] = /^lexnorm ([a-z ]+) (\d+)\n/.exec(bytes.toString("latin1", 0, 80)) ?? [];
  if (!header || name !== kind.name) throw new InputError(path, `this is not a lexnorm ${kind.name}`);
  checkFormat(path, kind, Number(format));
  const body = bytes.subarray(header.length + 4);
  if (body.length === 0 || crc32(body) !== bytes.readUInt32BE(header.length)) {
    throw new InputError(path, `this ${kind.name} is damaged or cut short`);
  }
  return codec().decode(body) as T;
}
