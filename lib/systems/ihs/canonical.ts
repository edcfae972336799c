import { hasCapital } from "../../text/token_kinds.ts";
import { EditIndex, type NearWord } from "../../spelling/edit_index.ts";

/**
 * The list of correct words. One that is listed only with a capital is a proper noun. Ask in lower case.
 * @internal
 */
export class CanonicalLexicon {
  readonly #isCommon = new Map<string, boolean>();
  #index?: EditIndex;

  constructor(readonly words: readonly string[]) {
    for (const word of words) {
      const key = word.toLowerCase();
      this.#isCommon.set(key, this.#isCommon.get(key) || !hasCapital(word) || /^I('|$)/.test(word));
    }
  }

  has(word: string): boolean {
    return this.#isCommon.has(word);
  }

  isCommon(word: string): boolean {
    return this.#isCommon.get(word) === true;
  }

  isProper(word: string): boolean {
    return this.#isCommon.get(word) === false;
  }

  /** Whether any word is within two edits. */
  isNear(text: string): boolean {
    const index = this.#indexed();
    return this.has(text) || index.near(text, 1).length > 0 || index.near(text, 2).length > 0;
  }

  /** The words within two edits, nearest first. Up to four letters, two edits reach too many, and one is allowed. */
  near(text: string): NearWord[] {
    return this.#indexed().near(text, text.length > 4 ? 2 : 1);
  }

  #indexed(): EditIndex {
    return this.#index ??= new EditIndex([...this.#isCommon.keys()]);
  }
}
