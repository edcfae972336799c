import type { Variant } from "../../files/variants.ts";

/** Something in a file that is worth a person's answer. */
export interface Term {
  /** In lower case. It may span words, and `<n>` stands for a number. */
  from: string;
  /** The best guess, or `from` itself where none is likelier than that. */
  to: string;
  /** How often it occurs, without its variants. */
  count: number;
  /** Why it is listed, in a few words, such as `short form` or `number pattern`. */
  kind: string;
  /** The misspellings, plurals and other forms that its answer covers too. */
  variants: TermVariant[];
  /** Up to three places where it occurs. */
  examples: TermExample[];
  /** Less likely answers than `to`, the likeliest first. */
  otherGuesses?: string[];
}

/** Another way in which a {@link Term} is written. */
export interface TermVariant extends Variant {
  /** What the term's guess makes of it, where that is not the guess itself. */
  to?: string;
  /** How often it occurs. */
  count: number;
}

/** A {@link Term} in its context. */
export interface TermExample {
  /** Some words before it. */
  before: string;
  /** As it is written there. */
  term: string;
  /** Some words after it. */
  after: string;
}
