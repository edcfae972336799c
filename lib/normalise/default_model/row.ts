/** A line as the default model reads it. */
import type { Span } from "../text_edit.ts";
import { type Manner, mannerOf } from "./manner.ts";
import { Capitals, capitalsOf } from "./scan.ts";
import { Kind, type Word, type Words } from "./words.ts";

/** Marks that a neighbour is looked for beyond, as in `inv/rep` and `eng #2`. */
const THIN = "/-#'\"";
const TITLES = /^(mrs?|ms|miss|dr|st|mt|[a-z])$/;

export class Row {
  /** Each piece's word, and where it lies. */
  readonly words: Word[];
  readonly starts: number[];
  readonly ends: number[];
  /** Whether it has both capitals and small letters, so that its capitals mean something. */
  readonly isMixedCase: boolean;
  readonly #edge: Word;
  #manner?: Manner;
  #isSentenceCase?: boolean;

  constructor(readonly text: string, words: Words) {
    ({ words: this.words, starts: this.starts, ends: this.ends } = words.piecesOf(text));
    this.#edge = words.edge;
    this.isMixedCase = /[a-z]/.test(text) && /[A-Z]/.test(text);
  }

  get manner(): Manner {
    return this.#manner ??= mannerOf(this.words);
  }

  /** Whether it is written as prose is, with few capitals, so that one in mid-sentence marks a name. */
  get isSentenceCase(): boolean {
    if (this.#isSentenceCase !== undefined) return this.#isSentenceCase;
    let lead = 0;
    this.words.forEach(({ isWhole }, i) => {
      if (isWhole && !this.opens(i)) lead += this.capitals(i) === Capitals.none ? 1 : -1;
    });
    return this.#isSentenceCase = this.isMixedCase && lead > 0;
  }

  /** The words that no dictionary has. The letters of a code are none. */
  unknown(): Span[] {
    const { words, starts, ends } = this, found: Span[] = [];
    for (let i = 0; i < words.length; i++) {
      if (
        !words[i]!.isUnknown || this.touching(i, 1).kind === Kind.number ||
        this.touching(i, -1).kind === Kind.number
      ) continue;
      found.push({ start: starts[i]!, end: ends[i]! });
    }
    return found;
  }

  /** Whether no space lies between piece `i` and the one before. */
  isGlued(i: number): boolean {
    return i > 0 && i < this.words.length && this.starts[i] === this.ends[i - 1];
  }

  /** Past either end, the edge. */
  wordAt(i: number): Word {
    return i >= 0 && i < this.words.length ? this.words[i]! : this.#edge;
  }

  /** The word that touches piece `i` on its left (-1) or right (1), or the edge if a space is there. */
  touching(i: number, side: number): Word {
    return this.isGlued(side < 0 ? i : i + 1) ? this.wordAt(i + side) : this.#edge;
  }

  /** Whether a full stop follows piece `i`. */
  isStopped(i: number): boolean {
    return this.wordAt(i + 1).kind === Kind.stop && this.wordAt(i + 2).kind !== Kind.stop;
  }

  /** The place of the neighbour before piece `i`. */
  before(i: number): number {
    const { isMark, text } = this.wordAt(i - 1);
    return isMark && THIN.includes(text) && i > 1 ? i - 2 : i - 1;
  }

  /** The place of the neighbour after piece `i`. What may be a short form's full stop is passed over. */
  after(i: number): number {
    const { isMark, text } = this.wordAt(i + 1), word = this.wordAt(i);
    const isOwnStop = text === "." && word.senses !== undefined && word.text.length < 8;
    return isMark && (isOwnStop || THIN.includes(text)) && i + 2 < this.words.length ? i + 2 : i + 1;
  }

  /** One of {@link Capitals}; none where the line's capitals mean nothing. */
  capitals(i: number): number {
    const isCased = this.isMixedCase && this.wordAt(i).isLetters;
    return isCased ? capitalsOf(this.text, this.starts[i]!, this.ends[i]!) : Capitals.none;
  }

  /** Whether the last letter of piece `i` is a small one. */
  endsSmall(i: number): boolean {
    return this.text.charCodeAt(this.ends[i]! - 1) >= 97;
  }

  /** Whether piece `i` starts the line or a sentence. */
  opens(i: number): boolean {
    const { isMark, text } = this.wordAt(i - 1);
    return i === 0 || isMark && (i === 1 || ".!?:".includes(text) && !TITLES.test(this.wordAt(i - 2).text));
  }

  /** Whether a title, such as `Mr`, stands before piece `i`. */
  isTitled(i: number): boolean {
    const { text } = this.wordAt(this.wordAt(i - 1).kind === Kind.stop ? i - 2 : i - 1);
    return text.length > 1 && TITLES.test(text);
  }
}
