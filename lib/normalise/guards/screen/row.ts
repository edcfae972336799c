/** One row as the screen reads it. */
import type { Vocabulary } from "../../../spelling/vocabulary/mod.ts";
import { type Edit, labelsOf } from "../../../systems/edit.ts";
import type { Site } from "../site.ts";
import { isChat, isWord, wordsOf } from "./tokens.ts";
import type { Training } from "./training.ts";

/** General English is counted without contractions. */
function spelt(text: string): string[] {
  return text.replace(/\bcan't/, "can not").replace(/\bwon't/, "will not").replace("n't", " not")
    .replace(/'(m|re|ve|ll|d)\b/, (_, end: string) => ` ${ENDINGS[end]}`)
    .replace(/\b(it|that|he|she|there|what|who)'s/, "$1 is").replace("'s", "").split(/[ -]/);
}
const ENDINGS: Record<string, string> = { m: "am", re: "are", ve: "have", ll: "will", d: "would" };

/** A row this much like the training set is of its kind. Any technical text is a little like a work order. */
const FAMILIAR = 0.25, SURELY_FAMILIAR = 0.6;

export const isTitled = (token = ""): boolean => /^\p{Lu}\p{Ll}/u.test(token);
export const isCapitals = (token = ""): boolean => /^\p{Lu}[^\p{Ll}]*\p{Lu}(?:'?s|\.)?$/u.test(token);

export class Row {
  readonly words: string[];
  /** Whether it is of the kind that the model was trained on. */
  readonly isFamiliar: boolean;
  readonly isSurelyFamiliar: boolean;
  /** Whether a capital marks a word out, as it does not where most words have one. */
  readonly capitalsTell: boolean;
  /** Whether it is written as a sentence is: a capital, small letters, and a closing mark. */
  readonly isSentence: boolean;
  /** Whether a cased model may choose its capitals. */
  readonly takesCapitals: boolean;
  /** Each token in lower case, as the model would have it. */
  readonly #labels: string[];
  /** Where it shows itself to be written in haste. */
  readonly #hasty: number[];

  constructor(
    readonly tokens: readonly string[],
    edits: readonly Edit[],
    readonly training: Training,
    readonly vocabulary: Vocabulary,
  ) {
    const written = tokens.filter(isWord), small = written.filter((word) => /^\p{Ll}/u.test(word)).length;
    this.words = wordsOf(tokens);
    const likeness = training.likeness(tokens);
    this.isFamiliar = likeness > (training.isChat && training.isEnglish ? 0 : FAMILIAR);
    this.isSurelyFamiliar = likeness > SURELY_FAMILIAR;
    this.capitalsTell = small > 0 && 4 * small >= written.length;
    this.isSentence = this.capitalsTell && /^\p{Lu}/u.test(written[0]!) &&
      tokens.slice(-2).some((token) => /^[.?!]$/.test(token));
    this.takesCapitals = training.isTiny
      ? 3 * this.words.filter((word) => training.knows(word)).length > 2 * this.words.length
      : !this.isSentence && this.isSurelyFamiliar && training.endsLike(tokens);
    this.#labels = labelsOf(tokens, edits).map((label, i) => (label || tokens[i]!).toLowerCase());
    const slips = edits.filter((edit) => {
      const token = tokens[edit.start]!, from = token.toLowerCase(), to = edit.replacement.toLowerCase();
      if (!isWord(token) || from === to || vocabulary.wordSize(from) <= 70) return false;
      const { count, isPlain } = training.lesson(from, to, edit);
      // Capitals may make a name or an acronym of it.
      if (token !== from) return isPlain && (!this.capitalsTell || count >= (isTitled(token) ? 10 : 100));
      return isPlain || count > 0 || vocabulary.wordSize(from) > 80 && edit.confidence > 0.9;
    });
    this.#hasty = [
      ...slips.map(({ start }) => start),
      ...tokens.flatMap((token, i) => training.isTypical(token) || training.isChat && isChat(token) ? i : []),
    ];
  }

  /** Whether a token other than this one is a slip, a short form or a tag. */
  isHastyBeside(i: number): boolean {
    return this.#hasty.some((other) => other !== i);
  }

  /** Whether an edit changes more than capitals. */
  isRespelt({ start, end, replacement }: Edit): boolean {
    return this.tokens.slice(start, end).join(" ").toLowerCase() !== replacement.toLowerCase();
  }

  /** An edit's site, as the guards would see it if each token stood between spaces. */
  siteOf({ start, end }: Edit): Site {
    const text = (from: number, to: number): string => this.tokens.slice(Math.max(from, 0), to).join(" ");
    return { before: `${text(start - 2, start)} `, from: text(start, end), after: ` ${text(end, end + 3)}` };
  }

  /** Whether a token stands where any word takes a capital. */
  opensSentence(i: number): boolean {
    return i === 0 || i === 1 && /\d/.test(this.tokens[0]!) ||
      /^(?:[.!?:"(“-]+|``|[@#].+|RT)$/.test(this.tokens[i - 1]!);
  }

  /** How well a text goes with the word before the span and with the word after it, in general English. */
  fit({ start, end }: Pick<Edit, "start" | "end">, text: string): [before: number, after: number] {
    const { general } = this.vocabulary, words = spelt(text);
    const association = (first = "", second = ""): number =>
      first && second ? general.association(general.idOf(first), general.idOf(second)) : 0;
    const before = spelt(this.#labels[start - 1] ?? "").at(-1), after = spelt(this.#labels[end] ?? "")[0];
    return text === ""
      ? [association(before, after), 0]
      : [association(before, words[0]), association(words.at(-1), after)];
  }
}
