/** The kinds of token in the paper's Tables 1 and 2. The authors' script was not released; these rules are ours. */
import { isSubsequence } from "../text/edit_distance.ts";
import { isEnglish } from "../spelling/english.ts";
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
/** A kind of token that needs no change. */
export type CorrectCategory = typeof CORRECT_CATEGORIES[number];
/** A kind of token that needs a change. */
export type ErrorCategory = typeof ERROR_CATEGORIES[number];
/** A row of Table 1 or Table 2. */
export type Category = CorrectCategory | ErrorCategory;

/** The paper's counts in Tables 1 and 2, for the 9,000 training and 1,000 test reports of US Accidents. */
export const PUBLISHED_CATEGORIES: Readonly<Record<Category, { train: number; test: number }>> = {
  "English words": { train: 305_684, test: 33_713 },
  "Punctuation": { train: 35_224, test: 3_914 },
  "Dates/numbers": { train: 11_708, test: 1_288 },
  "Domain-specific terms": { train: 3_806, test: 428 },
  "Abbreviations": { train: 10_539, test: 1_106 },
  "Spelling errors": { train: 4_898, test: 529 },
  "Joined words": { train: 2_129, test: 258 },
  "Split words": { train: 1_659, test: 186 },
  "DST spelling errors": { train: 1_374, test: 176 },
  "Unnecessary tokens": { train: 922, test: 108 },
  "Acronyms": { train: 866, test: 88 },
};

/** General English that the word list lacks: ordinals, common units and times of day. */
const EVERYDAY = /^(\d+(st|nd|rd|th)|ft|lbs?|[ap]m)$/;

const isGeneral = (word: string): boolean => isEnglish(word) || EVERYDAY.test(word);

/**
 * The category of each token. Both halves of a split word count, as in the paper.
 *
 * ```ts
 * console.assert(categorise({ tokens: ["inthe"], labels: ["in the"] })[0] === "Joined words");
 * ```
 */
export function categorise(
  { tokens, labels }: LabelledDocument,
  letterCase: LetterCase = "lower",
): Category[] {
  const startsSplit = (i: number): boolean =>
    labels[i + 1] === "" && Boolean(labels[i]) && hasLetter(tokens[i + 1]!) &&
    lettersAndDigits(tokens[i]! + tokens[i + 1]) === lettersAndDigits(labels[i]!);
  return tokens.map((token, i) => {
    if (!isChange(token, labels[i]!, letterCase)) return correctCategory(token.toLowerCase());
    if (startsSplit(i) || startsSplit(i - 1)) return "Split words";
    return errorCategory(token.toLowerCase(), labels[i]!.toLowerCase());
  });
}

function correctCategory(token: string): CorrectCategory {
  if (hasLetter(token)) return isGeneral(token) ? "English words" : "Domain-specific terms";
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
  if (label.includes("-") || !isGeneral(label)) return "DST spelling errors";
  // An abbreviation is made of its word's letters, so a sign for a word, such as &, is a way to misspell it.
  if (letters === "") return "Spelling errors";
  const shorter = label.length - letters.length > 1;
  return token.endsWith(".") || shorter && isSubsequence(letters, label)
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
