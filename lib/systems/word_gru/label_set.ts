import { Vocabulary } from "../../base/collections.ts";
import { type Convention, fold, inputForm, isChange, isPlaceholder } from "../../data/convention.ts";
import { hasLetter } from "../../text/token_kinds.ts";

/** No label has a line end in it, so a text that spells out the tag can't be taken for it. */
const SELF = "\n<SELF>";

export interface LabelRules {
  /** Whether one class stands for every token that is already right. */
  readonly self: boolean;
  /** Whether tokens with no letter are left alone. */
  readonly lettersOnly: boolean;
}

/** The classes of a word-level tagger. */
export class LabelSet {
  readonly classes: Vocabulary;

  constructor(
    private readonly convention: Convention,
    private readonly rules: LabelRules,
    classes: string[] = [],
  ) {
    this.classes = new Vocabulary(rules.self ? [SELF, ...classes] : classes);
  }

  /** The class of a training token, which is added if it is new. */
  encode(token: string, label: string): number {
    if (!this.#staysAlone(token) && isChange(token, label, this.convention.case)) {
      return this.classes.add(fold(label, this.convention.case));
    }
    return this.classes.add(this.rules.self ? SELF : inputForm(token, this.convention));
  }

  /** The label that a class gives a token. */
  decode(token: string, id: number): string {
    const label = this.classes.items[id]!;
    return label === SELF || this.#staysAlone(token) ? token : label;
  }

  #staysAlone(token: string): boolean {
    return isPlaceholder(token, this.convention) || this.rules.lettersOnly && !hasLetter(token);
  }
}
