/**
 * The binary container of models, checkpoints and cached embeddings: a line such as `lexnorm model 1`, a CRC-32 of
 * the rest (four bytes, big-endian), then one CBOR value. Typed arrays and Maps survive the trip.
 */
import { Encoder } from "cbor-x/index-no-eval";
import crc32 from "crc-32";
import { joinBytes, MEGABYTE } from "./bytes.ts";
import { InputError } from "./errors.ts";

/** The largest archive that is read. */
export const MAX_ARCHIVE_BYTES = 4000 * MEGABYTE;
const CHECKSUM_BYTES = 4;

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

/** An archive's bytes. Keys that come from users' text belong in a Map, not an object. */
export function encodeArchive(kind: ArchiveKind, content: unknown): Uint8Array {
  const body = codec().encode(content), checksum = new Uint8Array(CHECKSUM_BYTES);
  new DataView(checksum.buffer).setInt32(0, crc32.buf(body));
  return joinBytes([new TextEncoder().encode(`lexnorm ${kind.name} ${kind.format}\n`), checksum, body]);
}

/** An archive's content. Another kind, a newer format and a damaged archive are refused under the name `file`. */
export function decodeArchive<T>(file: string, bytes: Uint8Array, kind: ArchiveKind): T {
  const start = String.fromCharCode(...bytes.subarray(0, 80));
  const [header, name, format] = /^lexnorm ([a-z ]+) (\d+)\n/.exec(start) ?? [];
  if (!header || name !== kind.name) throw new InputError(file, `this is not a lexnorm ${kind.name}`);
  checkFormat(file, kind, Number(format));
  const body = bytes.subarray(header.length + CHECKSUM_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (body.length === 0 || crc32.buf(body) !== view.getInt32(header.length)) {
    throw new InputError(file, `this ${kind.name} is damaged or cut short`);
  }
  return codec().decode(body) as T;
}
