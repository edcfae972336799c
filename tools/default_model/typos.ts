/** Errors made on purpose, of the kinds that the labelled rows have too few of. */
const KEYS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

function keysBeside(letter: string): string {
  const row = KEYS.findIndex((keys) => keys.includes(letter)), column = KEYS[row]!.indexOf(letter);
  return (KEYS[row]![column - 1] ?? "") + (KEYS[row]![column + 1] ?? "");
}

/** A word in lower case, with one key missed, doubled, swapped, or struck beside or as well as the right one. */
export function mistyped(word: string, random: () => number): string {
  const pick = <T>(items: ArrayLike<T>): T => items[Math.floor(random() * items.length)]!;
  const at = Math.floor(random() * (word.length - 1)), letter = word[at]!, next = word[at + 1]!;
  const beside = pick(keysBeside(letter));
  const typed = pick([
    next,
    next + letter,
    next + letter,
    beside + next,
    beside + next,
    letter + beside + next,
    letter + letter + next,
  ]);
  return word.slice(0, at) + typed + word.slice(at + 2);
}

/** A long word cut short, or without its vowels, as in shorthand that no list has. */
export function shortened(word: string, random: () => number): string {
  return random() < 0.5
    ? word.slice(0, 4 + Math.floor(random() * (word.length - 6)))
    : word.replace(/\B[aeiou]/g, "");
}
