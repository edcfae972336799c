import { callChecked, type Parameter } from "../base/arguments.ts";
import { LexnormError } from "../base/errors.ts";
import type { Pair } from "../files/list_formats.ts";
import type { Normaliser } from "../systems/normaliser.ts";
import { isAllCapitals, withCapitalsOf } from "../text/capitals.ts";
import type { TokenStyle } from "../text/tokenise.ts";
import { UserDictionary } from "./dictionary.ts";
import { fixedSpans, guarded, hasOwnCapital, siteOf } from "./guards/mod.ts";
import { Screen } from "./guards/screen.ts";
import { type Line, type LineReading, linesOf, readAsTokens } from "./lines.ts";
import { Phrases } from "./phrases.ts";
import { applyEdits, fitted, type Proposal, type Span, type TextEdit } from "./text_edit.ts";

/** A normaliser that knows how its training data was tokenised. Every trained model is one. */
export type TextModel = Pick<Normaliser, "propose" | "convention"> & {
  readonly tokenStyle: TokenStyle;
  /** The model as it is after reading these texts, if it is one that learns from unlabelled text. */
  learn?(texts: readonly string[]): Promise<TextModel>;
  /** What it makes of one line, if it is a model that reads raw text and needs no tokens. */
  read?(line: string): LineReading;
};

/** What the user lays down, beside the model. */
export interface CleanerRules {
  /** Replacements that win over the model. They are found in any case, and may span words. */
  dictionary?: readonly Pair[];
  /** Case-sensitive terms that nothing changes. */
  protect?: readonly string[];
  /** The model's edits that are less sure than this are held back. */
  minConfidence?: number;
  /** No edit changes capitals alone, and even a cased model's replacements follow the text's capitals. */
  keepCase?: boolean;
}

/** One text after cleaning. */
export interface CleanedText {
  /** The input with `edits` applied, and no other change. */
  text: string;
  /** In the order of the text. */
  edits: TextEdit[];
  /** The words that are not English and were left alone, in lower case. */
  unknown: string[];
}

/** A cleaner learns from this many characters, with one counted for each text's end. */
export const LEARNED_CHARACTERS = 10_000_000;
const TEXTS: Parameter = { name: "texts", shape: [{ list: ["string"] }] };

/** Cleans raw text with a model and the user's rules. No edit crosses a line end. */
export class Cleaner {
  readonly #rules: CleanerRules;
  readonly #dictionary: UserDictionary;
  readonly #screen: Screen;
  readonly #protected = new Phrases<true>();
  readonly #minConfidence: number;
  readonly #keepCase: boolean;
  /** Which characters of the line at hand are claimed. */
  #taken = new Uint8Array(0);

  /** `loadCleaner` makes one from a model's file and files of rules. */
  constructor(readonly model: TextModel, rules: CleanerRules = {}) {
    const { dictionary = [], protect = [], minConfidence = 0, keepCase = false } = this.#rules = rules;
    if (!(minConfidence >= 0 && minConfidence <= 1)) {
      throw new LexnormError(`The minimum confidence must be from 0 to 1, not ${minConfidence}.`);
    }
    this.#minConfidence = minConfidence;
    this.#keepCase = keepCase;
    for (const term of protect) this.#protected.add(term, true);
    this.#dictionary = new UserDictionary(dictionary);
    this.#screen = new Screen(model);
  }

  /** What the user laid down. */
  get rules(): CleanerRules {
    return this.#rules;
  }

  /** A cleaner with the same model, and with these rules in place of its own of the same names. */
  withRules(rules: CleanerRules): Cleaner {
    return new Cleaner(this.model, { ...this.#rules, ...rules });
  }

  /**
   * A cleaner that has read these texts, and so knows their field's words and senses. It reads the first ten million
   * characters. This cleaner stays as it is. Only the default model learns.
   */
  async learn(texts: readonly string[]): Promise<Cleaner> {
    return await callChecked("learn", [TEXTS], [texts], async () => {
      let read = 0;
      const end = texts.findIndex((text) => (read += text.length + 1) > LEARNED_CHARACTERS);
      const model = await this.model.learn?.(end < 0 ? texts : texts.slice(0, end));
      return model ? new Cleaner(model, this.#rules) : this;
    });
  }

  /** If the model does not fit the texts that it has cleaned, a sentence that says so and names a better choice. */
  advice(): string | undefined {
    return this.#screen.advice();
  }

  /** Each text, cleaned. Give many at a time: a model works faster on a batch. */
  async clean(texts: readonly string[]): Promise<CleanedText[]> {
    return await callChecked("clean", [TEXTS], [texts], () => this.#clean(texts));
  }

  async #clean(texts: readonly string[]): Promise<CleanedText[]> {
    const { model } = this, screen = this.#screen, lines = texts.map(linesOf);
    const read = model.read
      ? (line: string): LineReading => (screen.read(line), model.read!(line))
      : await readAsTokens(model, screen, lines.flat().map(({ text }) => text));
    return texts.map((text, t) => {
      const cleaned: CleanedText = { text, edits: [], unknown: [] };
      for (const line of lines[t]!) this.#cleanLine(line, read(line.text), cleaned);
      cleaned.text = applyEdits(text, cleaned.edits);
      return cleaned;
    });
  }

  /** Each rule in turn claims its spans: protected terms and links, then the dictionary, then the model. */
  #cleanLine({ text, offset }: Line, reading: LineReading, { edits, unknown }: CleanedText): void {
    const { dictionary, protect } = this.#rules;
    if (reading.edits.length + reading.unknown.length === 0 && !dictionary?.length) return;
    if (this.#taken.length < text.length) this.#taken = new Uint8Array(2 * text.length);
    const taken = this.#taken.fill(0, 0, text.length), accepted: Proposal[] = [];
    let amidCapitals: boolean | undefined;
    const isFree = ({ start, end }: Span): boolean => {
      while (start < end && !taken[start]) start++;
      return start >= end;
    };
    const accept = (proposal: Proposal, followsCapitals: boolean): void => {
      const from = text.slice(proposal.start, proposal.end);
      let to = from.includes("’") ? proposal.to.replaceAll("'", "’") : proposal.to;
      if (to.toLowerCase() === from.toLowerCase()) {
        if (this.#keepCase) to = from;
      } else if (followsCapitals) to = withCapitalsOf(from, to, amidCapitals ??= isAllCapitals(text));
      taken.fill(1, proposal.start, proposal.end);
      if (to !== from) accepted.push({ ...proposal, to });
    };

    for (const { start, end } of fixedSpans(text)) taken.fill(1, start, end);
    for (const { start, end } of protect?.length ? this.#protected.find(text) : []) taken.fill(1, start, end);
    for (const term of dictionary?.length ? this.#dictionary.find(text, isFree) : []) {
      if (isFree(term)) accept({ ...term, confidence: 1, source: "dictionary" }, true);
    }
    const isCased = this.model.convention.case !== "lower";
    for (const proposal of reading.edits) {
      if (proposal.confidence < this.#minConfidence || !isFree(proposal)) continue;
      const site = siteOf(text, proposal);
      const to = guarded(site, isCased && this.#keepCase ? proposal.to.toLowerCase() : proposal.to);
      if (to !== undefined) accept({ ...proposal, to }, (!isCased || this.#keepCase) && !hasOwnCapital(site));
    }

    let previous: TextEdit | undefined;
    for (const proposal of accepted.sort((a, b) => a.start - b.start)) {
      const edit = previous = fitted(text, proposal, previous);
      edits.push(offset ? { ...edit, start: offset + edit.start, end: offset + edit.end } : edit);
    }
    for (const span of reading.unknown) {
      if (isFree(span)) unknown.push(text.slice(span.start, span.end).toLowerCase());
    }
  }
}
