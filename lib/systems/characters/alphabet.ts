import { Vocabulary } from "../../base/collections.ts";
import { type Convention, fold, isPlaceholder } from "../../data/convention.ts";
import { type LabelledDocument, pairsOf } from "../../data/document.ts";
import { hasLetter } from "../../text/token_kinds.ts";

/** The symbol that fills the places after a text. As an output, it ends the text. */
export const PADDING = 0;

/** No character network reads a longer token, or learns a longer label. */
export const LONGEST_TEXT = 48;

/** An alphabet as plain data. */
export interface AlphabetState {
  /** Those that it can read and write. */
  characters: string[];
  /** Whether tokens with no letter are left alone. */
  lettersOnly: boolean;
}

/** Numbers the characters seen in training, and so decides which tokens a network can read. */
export class Alphabet {
  readonly #symbols: Vocabulary;

  constructor(readonly state: AlphabetState, readonly convention: Convention) {
    this.#symbols = new Vocabulary(["", ...state.characters]);
  }

  static of(documents: readonly LabelledDocument[], convention: Convention, lettersOnly: boolean): Alphabet {
    const texts = new Set(pairsOf(documents).filter(([token]) => !isPlaceholder(token, convention)).flat());
    const characters = new Set([...texts].flatMap((text) => [...fold(text, convention.case)]));
    return new Alphabet({ characters: [...characters].sort(), lettersOnly }, convention);
  }

  /** The number of symbols, padding included. */
  get size(): number {
    return this.#symbols.size;
  }

  /** The symbols of a text, unless it is too long or has a character that training never showed. */
  encode(text: string): number[] | undefined {
    if (text.length > LONGEST_TEXT) return undefined;
    const symbols = Array.from(
      fold(text, this.convention.case),
      (character) => this.#symbols.idOf(character),
    );
    return symbols.every((symbol) => symbol !== undefined) ? symbols : undefined;
  }

  /** The symbols of a token, unless it is one that a network must leave alone. */
  read(token: string): number[] | undefined {
    const staysAlone = token === "" || isPlaceholder(token, this.convention) ||
      this.state.lettersOnly && !hasLetter(token);
    return staysAlone ? undefined : this.encode(token);
  }

  /** The label that symbols spell. */
  decode(symbols: Iterable<number>): string {
    return tidyLabel(Array.from(symbols, (symbol) => this.#symbols.items[symbol]).join(""));
  }
}

/** The symbols, cut or padded to a length. */
export function padded(symbols: readonly number[], length: number): number[] {
  return Array.from({ length }, (_, i) => symbols[i] ?? PADDING);
}

/** A network may write a space anywhere; a label's words are one space apart. */
export function tidyLabel(text: string): string {
  return text.replace(/ +/g, " ").trim();
}
