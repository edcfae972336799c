/** Reads texts as terms, and notes what the model does with each. */
import { Cleaner, type TextModel } from "../cleaner.ts";
import { UserDictionary } from "../dictionary.ts";
import { fixedSpans } from "../guards/mod.ts";
import { Phrases } from "../phrases.ts";
import type { Span, TextEdit } from "../text_edit.ts";
import { piecesIn } from "./pieces.ts";
import { type Occurrence, readingsOf } from "./readings.ts";

/** A text, and those of its pieces that the user's rules leave open. */
export interface ReadText {
  text: string;
  occurrences: Occurrence[];
}

/** A model that can give another, which proposes what it holds back too. */
type Guessing = TextModel & { guessing?(): TextModel };

/** Reads texts with a cleaner. */
export class OccurrenceReader {
  readonly #cleaner: Cleaner;
  /** Makes the edits that the cleaner holds back too. */
  readonly #guesser?: Cleaner;
  readonly #dictionary: UserDictionary;
  readonly #protected = new Phrases<true>();

  constructor(cleaner: Cleaner) {
    const { model, rules } = cleaner, guessing = (model as Guessing).guessing?.();
    this.#cleaner = cleaner;
    if (guessing || rules.minConfidence) {
      this.#guesser = new Cleaner(guessing ?? model, { ...rules, minConfidence: 0 });
    }
    this.#dictionary = new UserDictionary(rules.dictionary ?? []);
    for (const term of rules.protect ?? []) this.#protected.add(term, true);
  }

  /** With `guesses` it takes twice as long, and notes the edits that were held back too. */
  async read(texts: readonly string[], { guesses }: { guesses: boolean }): Promise<ReadText[]> {
    const made = await this.#cleaner.clean(texts),
      held = guesses ? await this.#guesser?.clean(texts) : undefined;
    return texts.map((text, i) => {
      const taken = new Uint8Array(text.length), pieces = piecesIn(text);
      const isFree = ({ start, end }: Span): boolean => {
        while (start < end && !taken[start]) start++;
        return start >= end;
      };
      const claims = (span: Span): boolean => isFree(span) && !!taken.fill(1, span.start, span.end);
      for (const { start, end } of [...this.#protected.find(text), ...fixedSpans(text)]) {
        taken.fill(1, start, end);
      }
      this.#dictionary.find(text, isFree).forEach(claims);
      const edited = (edits: readonly TextEdit[] = [], isMade: boolean): Occurrence[] =>
        readingsOf(text, pieces, edits.filter(({ source }) => source !== "dictionary"), isMade);
      const occurrences = [...edited(made[i]!.edits, true), ...edited(held?.[i]?.edits, false)].filter(
        claims,
      );
      for (const piece of pieces) if (isFree(piece)) occurrences.push(piece);
      const unknown = new Set(made[i]!.unknown);
      for (const one of occurrences) if (unknown.has(one.key)) one.isUnknown = true;
      return { text, occurrences: occurrences.sort((a, b) => a.start - b.start) };
    });
  }
}
