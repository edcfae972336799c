/** Says when a model does not fit the text that it has read. */
import { isOtherLanguage, type Vocabulary } from "../../../spelling/vocabulary/mod.ts";
import { isChat, isTag, wordsOf } from "./tokens.ts";

/** What advice needs to know of a trained model. */
export interface Kind {
  readonly isSmall: boolean;
  readonly isEnglish: boolean;
  readonly isChat: boolean;
  familiarity(tokens: readonly string[]): number;
}

/** Fewer words tell nothing. */
const FEWEST_WORDS = 40;

const OWN_MODEL = "train one on your own text (see lexnorm data draft)";

/** The default model has no `kind`. */
export function adviceOn(
  rows: readonly (readonly string[])[],
  vocabulary: Vocabulary,
  kind?: Kind,
): string | undefined {
  // Words in all, and in the rows of each sort.
  let all = 0, foreign = 0, chat = 0, familiar = 0;
  for (const tokens of rows) {
    const words = wordsOf(tokens);
    all += words.length;
    if (isOtherLanguage(words, vocabulary)) foreign += words.length;
    const chatty = words.filter(isChat).filter((word) => word.length > 2 || tokens.includes(word));
    if (tokens.some(isTag) || chatty.some((word) => !/^(dont|cant)$/.test(word))) chat += words.length;
    if (kind && kind.familiarity(tokens) > 0) familiar += words.length;
  }
  if (all < FEWEST_WORDS) return undefined;
  if (foreign > all / 2) {
    if (kind?.isEnglish === false) return undefined;
    return `Most of this text is not in English, which is all that this model knows. For a better model, ${OWN_MODEL}.`;
  }
  if (kind?.isSmall) return undefined;
  if (chat > 0.3 * all) {
    if (kind?.isChat && kind.isEnglish || kind && familiar > all / 2) return undefined;
    return "This text reads like tweets or chat, which this model does not fit. Try --model twitter.";
  }
  if (!kind || familiar > all * (kind.isChat ? 0.5 : 0.4)) return undefined;
  return `This model was trained on ${
    kind.isChat ? "tweets or chat" : "another kind of text"
  }, and does not fit ` +
    "this text, so it changed little. Try the default model: leave out --model.";
}
