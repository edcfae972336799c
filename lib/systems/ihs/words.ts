/** Small things that IHS_RD's stages do with words. */
import type { Convention } from "../../data/convention.ts";

/** Whether the shared task's guidelines let a token change: letters, digits, and apostrophes between them. */
export function isAlphanumeric(token: string): boolean {
  return /^[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}\p{N}]+)*$/u.test(token);
}

/** A lower-case word with the token's initial capital, where capitals count and the token is not all capitals. */
export function withInitialOf(token: string, word: string, convention: Convention): string {
  const isTitle = convention.case === "cased" && /^\p{Lu}\P{Lu}+$/u.test(token);
  return isTitle ? word.replace(/^./u, (initial) => initial.toUpperCase()) : word;
}

/** The lower-case words on each side of a position, or an empty word at an edge or beside a deletion. */
export function neighbours(labels: readonly string[], i: number): [before: string, after: string] {
  const words = (at: number): string[] => (labels[at] ?? "").toLowerCase().split(" ");
  return [words(i - 1).at(-1)!, words(i + 1)[0]!];
}

/** The text with each word that `spellings` has in its American spelling. */
export function inAmerican(
  text: string,
  spellings: ReadonlyMap<string, string>,
  convention: Convention,
): string {
  return text.split(" ").map((word) => {
    const american = isAlphanumeric(word) && spellings.get(word.toLowerCase());
    return american ? withInitialOf(word, american, convention) : word;
  }).join(" ");
}
