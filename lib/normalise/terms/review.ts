import { LexnormError, quote } from "../../base/errors.ts";
import type { Pair } from "../../files/list_formats.ts";
import { type Answer, pairsOfAnswers } from "../../files/variants.ts";
import type { Term } from "./term.ts";

/** A {@link Review} as plain data. */
export interface SavedReview {
  /** Every answer, in the order in which they were given. Of several for one term, the last counts. */
  answers: Answer[];
}

function isAnswer(value: unknown): value is Answer {
  const { from, to, variants } = Object(value);
  return typeof from === "string" && typeof to === "string" && Array.isArray(variants) &&
    variants.every((variant) => typeof variant?.from === "string");
}

/**
 * A person's answers to a list of terms, which can be undone, saved and made into a dictionary.
 *
 * ```ts
 * const review = new Review([{ from: "scrbr", to: "scrbr", count: 9, kind: "", variants: [], examples: [] }]);
 * review.answer("scrbr", "scrubber");
 * console.assert(review.open === 0 && review.pairs().join() === "scrbr,scrubber");
 * ```
 */
export class Review {
  readonly #terms: Map<string, Term>;
  readonly #history: Answer[];
  #current = new Map<string, Answer>();

  /** `saved` is what `toJSON` gave. Its answers to terms that are not listed now stay in the dictionary. */
  constructor(readonly terms: readonly Term[], saved: SavedReview = { answers: [] }) {
    if (!Array.isArray(saved?.answers) || !saved.answers.every(isAnswer)) {
      throw new LexnormError("This is not a saved review: it must be what a review's toJSON gave.");
    }
    this.#terms = new Map(terms.map((term) => [term.from, term]));
    this.#history = [...saved.answers];
    this.#replay();
  }

  /** Answers a term and its variants. The term's `to` accepts the guess, and its `from` leaves it alone. */
  answer(from: string, to: string): void {
    const term = this.#terms.get(from);
    if (!term) throw new LexnormError(`${quote(from)} is not one of the terms under review.`);
    const variants = term.variants.map(({ from, form }) => form === undefined ? { from } : { from, form });
    const answer = { from, to: to.trim().replace(/\s+/g, " "), variants };
    this.#history.push(answer);
    this.#current.set(from, answer);
  }

  /** Takes back the last answer, and gives its term. Gives undefined if there was none. */
  undo(): string | undefined {
    const last = this.#history.pop();
    this.#replay();
    return last?.from;
  }

  /** How many terms have no answer yet. */
  get open(): number {
    return this.terms.filter(({ from }) => !this.#current.has(from)).length;
  }

  /** A term's answer, or undefined while it is open. */
  answerOf(from: string): string | undefined {
    return this.#current.get(from)?.to;
  }

  /** The answers that count, each with its variants. */
  answers(): Answer[] {
    return [...this.#current.values()];
  }

  /** The dictionary that the answers make, variants included. Open terms are left to the model. */
  pairs(): Pair[] {
    return pairsOfAnswers(this.answers());
  }

  /** What the constructor takes as `saved`. Undo reaches back through it. */
  toJSON(): SavedReview {
    return { answers: [...this.#history] };
  }

  #replay(): void {
    this.#current = new Map(this.#history.map((answer) => [answer.from, answer]));
  }
}
