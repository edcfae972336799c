/** Cuts a text into the smallest stretches that a dictionary can replace. */
import { termKey } from "../../files/variants.ts";
import { hasDigit } from "../../text/token_kinds.ts";
import { withNumberSlots } from "../number_patterns.ts";
import type { Span } from "../text_edit.ts";

/** A word, short form or number. A word beside a hyphen has the hyphen in it, as `dx-` has. */
export interface Piece extends Span {
  /** In lower case, with `<n>` for each number. */
  key: string;
}

const PART = String.raw`[\p{L}\p{N}\p{M}_]+(?:(?:['’]|(?<=\d)[.,:/-](?=\d))[\p{L}\p{N}\p{M}_]+)*`;
/** As in `f.d.` and `r&l`. */
const INITIALS = String.raw`(?:\p{L}(?:\.\p{L})+|\p{L}{1,2}&\p{L})(?![\p{L}\p{N}/-])`;
const CHAIN = new RegExp(
  String.raw`${INITIALS}|${PART}(?:[/-]${PART})*(?:(?<=(?<!\p{L})\p{L})/)?|[&#@+%]`,
  "gu",
);
const PLAIN = /^[a-z]+$/i;
const PARTS = new RegExp(PART, "gu");
export const POSSESSIVE = /(?<=\p{L})['’]s$/iu;
export const LONGEST_TERM = 40;

/** The pieces of words that are joined by slashes or hyphens: `lac/abr` has two, `w/him` two, and `l/h` one. */
export function piecesOf(chain: string): [start: number, end: number][] {
  if (!/[/-]/.test(chain)) return [[0, chain.length]];
  if (/^w\/(?!(out|in)$)(\p{L}{2}|\d)/iu.test(chain)) {
    return [
      [0, 2],
      ...piecesOf(chain.slice(2)).map(([start, end]): [number, number] => [start + 2, end + 2]),
    ];
  }
  const parts = [...chain.matchAll(PARTS)];
  if (chain.includes("-") && parts.length > 1) {
    const first = parts[0]![0], last = parts.at(-1)!;
    if (chain.includes("/") || hasDigit(chain)) return [[0, chain.length]];
    return [[0, first.length + 1], [last.index - 1, chain.length]];
  }
  const isOne = hasDigit(chain) || parts.some(([part]) => part.length === 1) ||
    parts.every(([part]) => part.length < 3);
  return isOne ? [[0, chain.length]] : parts.map(({ 0: part, index }) => [index, index + part.length]);
}

/** In lower case, with `<n>` for each number. */
export function keyOf(text: string): string {
  return PLAIN.test(text) ? text.toLowerCase() : withNumberSlots(termKey(text));
}

/** In order. Two that are joined by a hyphen share it. */
export function piecesIn(text: string): Piece[] {
  const pieces: Piece[] = [];
  for (const { 0: chain, index } of text.matchAll(CHAIN)) {
    if (chain.length > LONGEST_TERM) continue;
    if (PLAIN.test(chain)) {
      pieces.push({ start: index, end: index + chain.length, key: chain.toLowerCase() });
      continue;
    }
    for (const [start, end] of piecesOf(chain)) {
      const written = chain.slice(start, end).replace(POSSESSIVE, "");
      pieces.push({ start: index + start, end: index + start + written.length, key: keyOf(written) });
    }
  }
  return pieces;
}
