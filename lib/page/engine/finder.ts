import { UserDictionary } from "../../normalise/dictionary.ts";
import type { Span } from "../../normalise/text_edit.ts";

/** Finds a term's forms in a text, just where a dictionary would. */
export class Finder {
  readonly #dictionary: UserDictionary;
  /** Passes quickly over the many texts that can't hold a form. */
  readonly #roughly: RegExp;

  constructor(forms: readonly string[]) {
    this.#dictionary = new UserDictionary(forms.map((form) => [form, form]));
    const patterns = forms.map((form) =>
      form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+").replaceAll(
        "<n>",
        "\\d[-\\d.,:/]{0,40}",
      )
        // An accent may be written apart from its letter, and an apostrophe may be curled.
        .replace(/[^\0-&(-~]/gu, ".{1,4}")
    );
    this.#roughly = new RegExp(patterns.join("|"), "i");
  }

  /** In order, and with no overlap. */
  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    if (!this.#roughly.test(text)) return spans;
    for (const { 0: line, index } of text.matchAll(/.+/g)) {
      for (const { start, end } of this.#dictionary.find(line, () => true)) {
        if (index + start >= (spans.at(-1)?.end ?? 0)) spans.push({ start: index + start, end: index + end });
      }
    }
    return spans;
  }
}
