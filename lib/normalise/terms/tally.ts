/** Counts a file's terms, in bounded memory. */
import { quantile } from "../../base/collections.ts";
import type { Occurrence } from "./readings.ts";
import type { TermExample } from "./term.ts";

/** How often the model thought of one replacement for a term. */
export interface Votes {
  made: number;
  /** The confidences of the edits that were made, added up. */
  madeConfidence: number;
  /** The confidences of the edits that were held back, added up. */
  heldConfidence: number;
}

/** What is known of one term. */
export interface Tally {
  key: string;
  count: number;
  /** At how many occurrences the model was asked for what it held back. */
  asked: number;
  votes?: Map<string, Votes>;
  /** Where the model does not know it. */
  unknown: number;
  afterNumber: number;
  beforeNumber: number;
  /** Before a number of four digits or more, as the letters of a code are. */
  beforeLongNumber: number;
  /** With a number of three digits or more in it. */
  longNumber: number;
  /** Before a full stop that a lower-case word follows. */
  beforeStop: number;
  /** Before any full stop, and before one that is its own: the model drops it, or a lower-case word follows. */
  stopped: number;
  ownStops: number;
  /** Written `Thus`, straight after a lower-case word. */
  asName: number;
  /** Written `THUS`, straight after a lower-case word. */
  asAcronym: number;
  examples: TermExample[];
}

/** Past this many distinct terms, the rarer half is forgotten. */
const MOST_TALLIES = 40_000;
const MOST_READINGS = 8;
const EXAMPLES = 3;
/** The characters on each side of an example. */
const SIDE = 36;

/** A copy, since a slice keeps the whole of its text in memory. */
const detached = (text: string): string => ` ${text}`.slice(1);

function exampleOf(text: string, { start, end }: Occurrence): TermExample {
  let before = text.slice(Math.max(start - SIDE, 0), start), after = text.slice(end, end + SIDE);
  if (start > SIDE) before = `...${before.replace(/^\S*\s/, "")}`;
  if (end + SIDE < text.length) after = `${after.replace(/\s\S*$/, "")}...`;
  const shown = (part: string): string => detached(part.replace(/\s+/g, " ").toWellFormed());
  return { before: shown(before), term: shown(text.slice(start, end)), after: shown(after) };
}

export class Tallies {
  readonly byKey = new Map<string, Tally>();

  add(text: string, occurrences: readonly Occurrence[], wasAsked: boolean): void {
    for (const one of occurrences) {
      const tally = this.byKey.get(one.key) ?? this.#start(detached(one.key));
      tally.count++;
      if (wasAsked) tally.asked++;
      if (one.isUnknown) tally.unknown++;
      this.#noteSurroundings(tally, text, one);
      if (one.reading) vote(tally, one);
      // The first occurrence, and two later ones that lie far apart: the 2nd, 4th, 8th and so on take turns.
      if (tally.count <= EXAMPLES) tally.examples.push(exampleOf(text, one));
      else if (Number.isInteger(Math.log2(tally.count))) {
        const example = exampleOf(text, one);
        if (!tally.examples.some((other) => isSame(other, example))) {
          tally.examples[1 + Math.log2(tally.count) % 2] = example;
        }
      }
    }
  }

  #noteSurroundings(tally: Tally, text: string, { start, end, reading }: Occurrence): void {
    const before = text.slice(Math.max(start - 2, 0), start), after = text.slice(end, end + 6);
    if (/\d $/.test(before)) tally.afterNumber++;
    if (/\d{3}/.test(text.slice(start, end))) tally.longNumber++;
    if (/^ #?\d{4}/.test(after)) tally.beforeLongNumber++;
    if (/^ #?\d/.test(after)) tally.beforeNumber++;
    else if (/^\. \p{Ll}/u.test(after)) tally.beforeStop++;
    if (after[0] === ".") {
      tally.stopped++;
      if (reading ? reading.dropsStop : /^\.(,| \p{Ll})/u.test(after)) tally.ownStops++;
    }
    if (!/\p{Ll} $/u.test(before) || !/\p{Lu}/u.test(text[start]!)) return;
    if (/\p{Ll}/u.test(text.slice(start, end))) tally.asName++;
    else tally.asAcronym++;
  }

  #start(key: string): Tally {
    if (this.byKey.size >= MOST_TALLIES) {
      const median = quantile([...this.byKey.values()].map(({ count }) => count), 0.5);
      for (const { key, count } of this.byKey.values()) if (count <= median) this.byKey.delete(key);
    }
    const counts = {
      count: 0,
      asked: 0,
      unknown: 0,
      afterNumber: 0,
      beforeNumber: 0,
      beforeLongNumber: 0,
      longNumber: 0,
      beforeStop: 0,
      stopped: 0,
      ownStops: 0,
      asName: 0,
      asAcronym: 0,
    };
    return this.byKey.getOrInsert(key, { key, ...counts, votes: undefined, examples: [] });
  }
}

/** Whether two examples show the same words. */
export function isSame(a: TermExample, b: TermExample): boolean {
  return a.before === b.before && a.term === b.term && a.after === b.after;
}

function vote(tally: Tally, one: Occurrence): void {
  const { to, confidence, isMade } = one.reading!, all = tally.votes ??= new Map();
  if (!all.has(to) && all.size >= MOST_READINGS) return;
  const votes = all.getOrInsert(to, { made: 0, madeConfidence: 0, heldConfidence: 0 });
  if (isMade) {
    votes.made++;
    votes.madeConfidence += confidence;
  } else votes.heldConfidence += confidence;
}
