/** Cuts texts into what a dictionary could replace, and notes what the model does with each piece. */
import { termKey } from "../../files/variants.ts";
import { hasDigit, hasLetter } from "../../text/token_kinds.ts";
import { Cleaner, type TextModel } from "../cleaner.ts";
import { UserDictionary } from "../dictionary.ts";
import { fixedSpans } from "../guards/mod.ts";
import { withNumberSlots } from "../number_patterns.ts";
import { Phrases } from "../phrases.ts";
import type { Span, TextEdit } from "../text_edit.ts";

/** A replacement that the model thought of, in the form of a key. */
export interface Reading {
  to: string;
  confidence: number;
  /** Whether cleaning makes it. If not, it was held back as too unsure. */
  isMade: boolean;
}

/** A word, short form, number or edited stretch. A word beside a hyphen has the hyphen in it, as `dx-` has. */
export interface Occurrence extends Span {
  /** In lower case, with `<n>` for each number. */
  key: string;
  reading?: Reading;
}

/** A text, and those of its pieces that the user's rules leave open. */
export interface ReadText {
  text: string;
  occurrences: Occurrence[];
}

const PART = String.raw`[\p{L}\p{N}\p{M}_]+(?:(?:['’]|(?<=\d)[.,:/-](?=\d))[\p{L}\p{N}\p{M}_]+)*`;
const CHAIN = new RegExp(String.raw`${PART}(?:[/-]${PART})*(?:(?<=(?<!\p{L})\p{L})/)?`, "gu");
const PARTS = new RegExp(PART, "gu");
const POSSESSIVE = /(?<=\p{L})['’]s$/iu;
const LONGEST_TERM = 40;

/** The pieces of words that are joined by slashes or hyphens: `lac/abr` has two, `w/him` two, and `l/h` one. */
function piecesOf(chain: string): [start: number, end: number][] {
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

function keyOf(text: string): string {
  return /^[a-z]+$/i.test(text) ? text.toLowerCase() : withNumberSlots(termKey(text));
}

function piecesIn(text: string): Occurrence[] {
  const pieces: Occurrence[] = [];
  for (const { 0: chain, index } of text.matchAll(CHAIN)) {
    if (chain.length > LONGEST_TERM) continue;
    for (const [start, end] of piecesOf(chain)) {
      const written = chain.slice(start, end).replace(POSSESSIVE, "");
      pieces.push({ start: index + start, end: index + start + written.length, key: keyOf(written) });
    }
  }
  return pieces;
}

/** An edit as one or more occurrences: that of `lac/abr` as two. */
function occurrencesOf(text: string, edit: TextEdit, isMade: boolean): Occurrence[] {
  const start = edit.start + edit.from.length - edit.from.trimStart().length;
  let from = edit.from.trim(), to = edit.to.trim();
  // A dictionary can't tell the stop of a short form from that of a sentence, so the stop is no part of the term.
  if (/^[^.]+\.$/.test(from)) [from, to] = [from.slice(0, -1), to.replace(/\.$/, "")];
  if (POSSESSIVE.test(from) && POSSESSIVE.test(to)) [from, to] = [from.slice(0, -2), to.slice(0, -2)];
  const pieces = /\s/.test(from) ? [] : piecesOf(from), parts = to.split("/");
  const isSplit = pieces.length > 1 && pieces.length === parts.length && !from.includes("-");
  return (isSplit ? pieces : [[0, from.length]]).flatMap(([first, last], i): Occurrence[] => {
    const span = { start: start + first!, end: start + last! }, written = text.slice(span.start, span.end);
    const answer = isSplit ? parts[i]! : to;
    if (written === "" || written.length > LONGEST_TERM || termKey(written) === termKey(answer)) return [];
    // Where the model reads a digit as letters, as in `2day`, no pattern stands for the edit.
    const keepsNumbers = hasLetter(written) && String(written.match(/\d+/g)) === String(answer.match(/\d+/g));
    const [key, reading] = [written, answer].map(keepsNumbers ? keyOf : termKey) as [string, string];
    return [{ ...span, key, reading: { to: reading, confidence: edit.confidence, isMade } }];
  });
}

type Guessing = TextModel & { guesses?: TextModel["propose"] };

/** Reads texts with a cleaner. */
export class OccurrenceReader {
  readonly #cleaner: Cleaner;
  /** Makes the edits that the cleaner holds back too. */
  readonly #guesser?: Cleaner;
  readonly #dictionary: UserDictionary;
  readonly #protected = new Phrases<true>();

  constructor(cleaner: Cleaner) {
    const model: Guessing = cleaner.model, { rules } = cleaner, { convention, tokenStyle } = model;
    const propose = model.guesses?.bind(model);
    this.#cleaner = cleaner;
    if (propose || rules.minConfidence) {
      this.#guesser = new Cleaner(propose ? { convention, tokenStyle, propose } : model, {
        ...rules,
        minConfidence: 0,
      });
    }
    this.#dictionary = new UserDictionary(rules.dictionary ?? []);
    for (const term of rules.protect ?? []) this.#protected.add(term, true);
  }

  /** With `guesses` it takes twice as long, and notes the edits that were held back too. */
  async read(texts: readonly string[], { guesses }: { guesses: boolean }): Promise<ReadText[]> {
    const made = await this.#cleaner.clean(texts),
      held = guesses ? await this.#guesser?.clean(texts) : undefined;
    return texts.map((text, i) => {
      const taken = new Uint8Array(text.length);
      const isFree = ({ start, end }: Span): boolean => !taken.subarray(start, end).includes(1);
      const claims = (span: Span): boolean => isFree(span) && !!taken.fill(1, span.start, span.end);
      for (const { start, end } of [...this.#protected.find(text), ...fixedSpans(text)]) {
        taken.fill(1, start, end);
      }
      this.#dictionary.find(text, isFree).forEach(claims);
      const edited = (edits: readonly TextEdit[] = [], isMade: boolean): Occurrence[] =>
        edits.filter(({ source }) => source !== "dictionary").flatMap((edit) =>
          occurrencesOf(text, edit, isMade)
        );
      const occurrences = [...edited(made[i]!.edits, true), ...edited(held?.[i]!.edits, false)].filter(
        claims,
      );
      return {
        text,
        occurrences: [...occurrences, ...piecesIn(text).filter(isFree)].sort((a, b) => a.start - b.start),
      };
    });
  }
}
