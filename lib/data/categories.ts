/** The kinds of token in the paper's Tables 1 and 2. The authors' script was not released; these rules are ours. */
import { editDistance, isSubsequence } from "../text/edit_distance.ts";
import { isEnglish } from "../text/english.ts";
import { hasDigit, hasLetter, lettersAndDigits } from "../text/token_kinds.ts";
import { isChange, type LetterCase } from "./convention.ts";
import type { LabelledDocument } from "./document.ts";

/** Table 1's rows. */
export const CORRECT_CATEGORIES = [
  "English words",
  "Punctuation",
  "Dates/numbers",
  "Domain-specific terms",
] as const;
/** Table 2's rows. DST is the paper's abbreviation of domain-specific term. */
export const ERROR_CATEGORIES = [
  "Abbreviations",
  "Spelling errors",
  "Joined words",
  "Split words",
  "DST spelling errors",
  "Unnecessary tokens",
  "Acronyms",
] as const;
export type CorrectCategory = typeof CORRECT_CATEGORIES[number];
export type ErrorCategory = typeof ERROR_CATEGORIES[number];
export type Category = CorrectCategory | ErrorCategory;

/** The category of each token. Both halves of a split word count, as in the paper. */
export function categorise(
  { tokens, labels }: LabelledDocument,
  letterCase: LetterCase = "lower",
): Category[] {
  const changed = (i: number): boolean => isChange(tokens[i]!, labels[i]!, letterCase);
  const mergesLeft = (i: number): boolean =>
    i > 0 && labels[i] === "" && lettersAndDigits(tokens[i]!) !== "" && changed(i - 1);
  return tokens.map((token, i) => {
    if (!changed(i)) return correctCategory(token);
    if (mergesLeft(i) || labels[i] !== "" && mergesLeft(i + 1)) return "Split words";
    return errorCategory(token.toLowerCase(), labels[i]!.toLowerCase());
  });
}

function correctCategory(token: string): CorrectCategory {
  if (hasLetter(token)) return isEnglish(token) ? "English words" : "Domain-specific terms";
  return hasDigit(token) ? "Dates/numbers" : "Punctuation";
}

function errorCategory(token: string, label: string): ErrorCategory {
  if (label === "") return "Unnecessary tokens";
  const letters = lettersAndDigits(token.replace(/'s$/, "")), words = label.split(" ");
  if (words.length > 1) {
    const initials = words.map((word) => word[0]).join("");
    if (!hasDigit(token) && letters.length > 1 && isSubsequence(letters, initials)) return "Acronyms";
    // A measurement such as 8'h is the paper's own example of a misspelt domain term.
    const onlySpaced = lettersAndDigits(token) === lettersAndDigits(label);
    return hasDigit(token) && !onlySpaced ? "DST spelling errors" : "Joined words";
  }
  if (label.includes("-") || !isEnglish(label)) return "DST spelling errors";
  const cutShort = token.endsWith(".") || label.startsWith(letters) && label.length - letters.length > 1;
  return cutShort || editDistance(letters, label) > label.length / 3 && letters.length < label.length - 1
    ? "Abbreviations"
    : "Spelling errors";
}

/** How many tokens fall in each category, in the order of Tables 1 and 2. */
export function countCategories(
  documents: readonly LabelledDocument[],
  letterCase: LetterCase = "lower",
): { correct: Record<CorrectCategory, number>; erroneous: Record<ErrorCategory, number> } {
  const all = documents.flatMap((document) => categorise(document, letterCase));
  const count = <T extends Category>(categories: readonly T[]): Record<T, number> =>
    Object.fromEntries(
      categories.map((name) => [name, all.filter((found) => found === name).length]),
    ) as never;
  return { correct: count(CORRECT_CATEGORIES), erroneous: count(ERROR_CATEGORIES) };
}
