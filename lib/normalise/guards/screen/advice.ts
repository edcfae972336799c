/** Says when a model does not fit the text that it has read. */
import { isOtherLanguage, type Vocabulary } from "../../../spelling/vocabulary/mod.ts";
import { isChat, isTag, wordsOf } from "./tokens.ts";

/** What advice needs to know of a trained model. */
export interface Kind {
  readonly isTiny: boolean;
  readonly isEnglish: boolean;
  readonly isChat: boolean;
  likeness(tokens: readonly string[]): number;
}

/** Fewer words tell nothing. */
const FEWEST_WORDS = 25;
/** Other fields come to 0.2 at most, and a model's own to 0.5 or more. */
const FITTING = 0.3;

const OWN_MODEL = "train one on your own text (see lexnorm data draft), and give it as --model";

/** The default model has no `kind`. */
export function adviceOn(
  rows: readonly (readonly string[])[],
  vocabulary: Vocabulary,
  kind?: Kind,
): string | undefined {
  // Each row counts by its words.
  let all = 0, foreign = 0, chat = 0, likeness = 0;
  for (const tokens of rows) {
    const words = wordsOf(tokens);
    all += words.length;
    if (isOtherLanguage(words, vocabulary)) foreign += words.length;
    const chatty = words.filter(isChat).filter((word) => word.length > 2 || tokens.includes(word));
    if (tokens.some(isTag) || chatty.some((word) => !/^(dont|cant)$/.test(word))) chat += words.length;
    if (kind) likeness += kind.likeness(tokens) * words.length;
  }
  if (all < FEWEST_WORDS) return undefined;
  const fits = !!kind && !kind.isTiny && likeness > FITTING * all;
  if (foreign > all / 2) {
    if (fits || kind?.isTiny && !kind.isEnglish) return undefined;
    const cause = kind?.isEnglish === false ? "not in this model's language" : "not in English";
    return `Most of this text is ${cause}, so the model does not fit it. For a better one, ${OWN_MODEL}.`;
  }
  if (fits) return undefined;
  if (chat > 0.3 * all) {
    if (kind?.isChat && kind.isEnglish) return undefined;
    return "This text reads like tweets or chat, which this model does not fit. Try lexnorm normalise --model twitter.";
  }
  if (!kind || kind.isTiny) return undefined;
  const source = !kind.isEnglish
    ? "another language"
    : kind.isChat
    ? "tweets or chat"
    : "another kind of text";
  return `This model was trained on ${source}, and does not fit this text. Try the default model: leave out --model.`;
}
