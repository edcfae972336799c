/** Whether a text is written all in capitals. */
export function isAllCapitals(text: string): boolean {
  return !/\p{Ll}/u.test(text) && /\p{Lu}\P{Lu}*\p{Lu}/u.test(text);
}

/**
 * Gives a replacement the capitals of what it replaces: `Brkn` makes `Broken`, and `PMUP` makes `PUMP`. One capital
 * alone, or a sign such as `&`, follows `amidCapitals`. The replacement's own capitals stay.
 */
export function withCapitalsOf(original: string, replacement: string, amidCapitals = false): string {
  if (amidCapitals && original === original.toUpperCase()) return replacement.toUpperCase();
  const letters = original.match(/\p{L}/gu) ?? [];
  if (letters.join("").toLowerCase() === (replacement.match(/\p{L}/gu) ?? []).join("")) {
    // Only spaces and marks have changed, so each letter keeps its own case.
    let next = 0;
    return replacement.replace(/\p{L}/gu, (letter) => letters[next++] ?? letter);
  }
  if (amidCapitals || isAllCapitals(original)) return replacement.toUpperCase();
  const possessive = /['’]s$/;
  if (isAllCapitals(original.replace(possessive, ""))) {
    return replacement.toUpperCase().replace(/(['’])S$/, "$1s");
  }
  return /\p{Lu}/u.test(letters[0] ?? "")
    ? replacement.replace(/\p{L}/u, (first) => first.toUpperCase())
    : replacement;
}
