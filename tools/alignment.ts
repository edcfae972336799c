/** Finds what stands, in a row's right form, in the place of a stretch of its raw text. */
import type { Span } from "../lib/normalise/text_edit.ts";

/** The measure's words, but a slash parts two longer words, and `w/` is one. */
const WORD =
  /\bw\/(?=[a-z]{2}|\d)|[a-z0-9]+(?:(?:'|(?<=\d)[.,:/-](?=\d)|(?<!\p{L}\p{L})\/|\/(?!\p{L}\p{L}))[a-z0-9]+)*(?:\/(?![a-z0-9]))?|[&#@]/gu;
const SIGNS: Record<string, string> = { "&": "and", "#": "number", "@": "at" };
const LONGEST_EXPANSION = 6;

type Word = Span & { text: string };

function wordsIn(text: string): Word[] {
  return Array.from(text.toLowerCase().matchAll(WORD), ({ 0: word, index }) => ({
    text: SIGNS[word] ?? word,
    start: index,
    end: index + word.length,
  }));
}

/** What it costs to take `raw` for a way of writing `right`: less, the more of its letters stand there in order. */
function costOf(raw: string, right: readonly string[]): number {
  if (right.length === 0) return 2.5;
  const long = right.join(""), letters = raw.replace(/\W/g, "");
  let at = 0, missing = 0;
  for (const letter of letters) {
    const found = long.indexOf(letter, at);
    if (found < 0) missing++;
    else at = found + 1;
  }
  const unexplained = right.filter((word) => !letters.includes(word[0]!)).length;
  return 1 + 1.5 * missing / Math.max(letters.length, 1) + (long[0] === raw[0] ? 0 : 0.6) +
    0.8 * unexplained +
    (right.length > 1 && right.includes(raw) ? 2 : 0);
}

/** A row's raw words, each with its stretch of the right form's words. */
export class Alignment {
  readonly #raw: Word[];
  readonly #right: Word[];
  readonly #places: [first: number, end: number][] = [];

  constructor(raw: string, private readonly rightForm: string) {
    const a = this.#raw = wordsIn(raw), b = this.#right = wordsIn(rightForm), width = b.length + 1;
    const costs = new Float64Array((a.length + 1) * width).fill(Infinity),
      from = new Int32Array(costs.length);
    costs[0] = 0;
    for (let i = 0; i <= a.length; i++) {
      for (let j = 0; j <= b.length; j++) {
        const here = i * width + j;
        // No row strays far from its best path.
        if (!(costs[here]! < Infinity) || Math.abs(j - i * b.length / Math.max(a.length, 1)) > 15) continue;
        const step = (rawWords: number, rightWords: number, cost: number): void => {
          const there = here + rawWords * width + rightWords;
          if (costs[here]! + cost < costs[there]!) [costs[there], from[there]] = [costs[here]! + cost, here];
        };
        if (j < b.length) step(0, 1, 1.9);
        if (i === a.length) continue;
        for (let n = 0; n <= LONGEST_EXPANSION && j + n <= b.length; n++) {
          const right = b.slice(j, j + n).map(({ text }) => text);
          step(1, n, n === 1 && right[0] === a[i]!.text ? 0 : costOf(a[i]!.text, right));
        }
        if (a[i + 1] && a[i]!.text + a[i + 1]!.text === b[j]?.text) step(2, 1, 1);
      }
    }
    for (let here = costs.length - 1; here > 0; here = from[here]!) {
      const before = from[here]!;
      for (let i = Math.floor(before / width); i < Math.floor(here / width); i++) {
        this.#places[i] = [before % width, here % width];
      }
    }
  }

  /** The right form of a stretch, in lower case. It is undefined if the stretch is part of something that changes. */
  rightOf({ start, end }: Span): string | undefined {
    const inside = this.#raw.flatMap((word, i) => word.start < end && word.end > start ? i : []);
    const [first, last] = [inside[0] ?? -1, inside.at(-1) ?? -1], places = this.#places;
    if (!places[first] || !places[last]) return undefined;
    const isMerged = (i: number, j: number): boolean => String(places[i]) === String(places[j]);
    if (isMerged(first - 1, first) || isMerged(last, last + 1)) return undefined;
    const words = this.#right.slice(places[first][0], places[last][1]);
    const text = words.length > 0
      ? this.rightForm.slice(words[0]!.start, words.at(-1)!.end).toLowerCase()
      : "";
    if (this.#raw[first]!.start < start) return undefined;
    if (this.#raw[last]!.end <= end) return text;
    return this.#raw[last]!.end === end + 2 && text.endsWith("'s") ? text.slice(0, -2) : undefined;
  }
}
