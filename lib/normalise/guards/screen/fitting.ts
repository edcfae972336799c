/** Fits a trained model's edit to raw text: its full stop, its capitals, its sense. */
import type { Edit } from "../../../systems/edit.ts";
import { isAllCapitals, withCapitalsOf } from "../../../text/capitals.ts";
import { hasCapital, hasLetter } from "../../../text/token_kinds.ts";
import { hasOwnCapital } from "../grammar.ts";
import { lettersOf } from "../site.ts";
import type { Case } from "./case.ts";
import { isTitled, type Row } from "./row.ts";

const OPENER = /^(he|she|they|it|i|we|the|there|this|his|her|no|ee|employee|when|while|after|as)$/i;
const SELDOM_LAST = /(ic|ical|ly|^left|^right|^number)$/;
const MEASURE = /^(minutes?|seconds?|feet|foot|inch(es)?|pounds?|yards?|gallons?|miles?)$/;
const COUNT =
  /\d|^(an?|one|two|three|four|five|ten|few|several|couple|of|per|each|every|last|many|some|more|\/)$/i;
const POSSESSIVE = /(?<!\b(it|that|he|she|there|here|what|who|how|where|let))'s$/;
const NO_NOUN =
  /^(\P{L}.*|w(as|ere)|are|is|ha(d|ve|s)|and|or|to|in|on|at|of|for|with|from|that|who|the|an?)$/iu;

/** Whether the replacement can't be meant there: `min` as a time where nothing is counted, or an owner of nothing. */
export function isOutOfSense({ row, edit, from, to }: Case): boolean {
  const { tokens } = row, { start, end } = edit;
  if (MEASURE.test(to) && /^(min|sec|ft|in|lb|yd|gal|mi)$/.test(from)) {
    return !COUNT.test(tokens[start - 1] ?? "1");
  }
  return POSSESSIVE.test(to) && !from.includes("'") && NO_NOUN.test(tokens[end] ?? ".");
}

/** Whether the full stop before token `next` ends a sentence, and not only the short form of `word`. */
function endsSentence(row: Row, next: number, word: string): boolean {
  const token = row.tokens[next];
  if (token === undefined || /^(["')”]|'')$/.test(token)) return true;
  if (!hasLetter(token)) return false;
  if (row.capitalsTell && row.tokens.some(isTitled)) {
    return hasCapital(token) && (OPENER.test(token) || !/^(doctor|mister|saint|mount|number)$/.test(word));
  }
  return OPENER.test(token) && !/^(approximately|with|about)$/.test(word);
}

export const dropsStop = ({ tokens }: Row, { start, end, replacement }: Edit): boolean =>
  replacement === "" && end === start + 1 && tokens[start] === ".";

/** The edit with a short form's full stop, unless that ends the sentence too. Undefined if it only drops such a stop. */
export function withFullStop({ row, edit, from, to }: Case, next?: Edit): Edit | undefined {
  const { tokens } = row, { start, end, replacement } = edit, last = tokens[end - 1]!;
  if (last.endsWith(".") && !replacement.endsWith(".")) {
    if (!endsSentence(row, end, to)) return edit;
    if (last === "." && end - start === 1) {
      return row.isFamiliar && !row.isSentence && !tokens[end] ? edit : undefined;
    }
    return last === "." ? { ...edit, end: end - 1 } : { ...edit, replacement: `${replacement}.` };
  }
  const isShortForm = from.length > 1 && lettersOf(to).length > lettersOf(from).length + 1 &&
    (!to.includes(" ") || next?.start === end);
  const isTaken = next?.start === end && !dropsStop(row, next);
  if (!isShortForm || isTaken || tokens[end] !== "." || endsSentence(row, end + 1, to)) return edit;
  const goesOn = next?.start === end || row.capitalsTell && tokens.some(isTitled) ||
    /^\d/.test(tokens[end + 1]!) ||
    SELDOM_LAST.test(to) || row.fit({ start, end: end + 1 }, to)[1] > 1;
  return goesOn ? { ...edit, end: end + 1 } : edit;
}

/** A cased model's edit, with the text's capitals in place of the model's. */
export function withTextCapitals(row: Row, edit: Edit): Edit {
  const site = row.siteOf(edit), lower = edit.replacement.toLowerCase();
  const amidCapitals = isAllCapitals(row.tokens.join(" "));
  return {
    ...edit,
    replacement: hasOwnCapital(site) ? lower : withCapitalsOf(site.from, lower, amidCapitals),
  };
}
