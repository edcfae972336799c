/** Sizes, bytes and text, wherever they come from. */
import { InputError } from "./errors.ts";

/** The unit in which limits of size are stated. */
export const MEGABYTE = 1_000_000;

/** Refuses a file of more than `limit` bytes. */
export function checkSize(file: string, size: number, limit: number): void {
  if (size <= limit) return;
  throw new InputError(file, `${Math.ceil(size / MEGABYTE)} MB is over the limit of ${limit / MEGABYTE} MB`);
}

/** The pieces, one after another. */
export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}

/** A whole file's text. A byte-order mark is dropped. */
export function decodeText(file: string, bytes: Uint8Array, encoding = "utf-8"): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const name = encoding.toUpperCase();
    throw new InputError(file, `this is not ${name} text; save it as ${name}`);
  }
}

/** Splits at Unix, Windows and old Mac line ends. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n|\n|\r/);
}
