import { mapped } from "../base/mapped.ts";
import { isSubsequence } from "../text/edit_distance.ts";
import { EditIndex, letterBits } from "./edit_index.ts";
import { bareKey, shortenRepeats, skeletonKey, soundKey } from "./keys.ts";

/** The most words that one search gives. */
const MOST = 8;
/** How many words are read under each deletion of a string, for each that is wanted. */
const EFFORT = 3;
/** How many words with one initial are searched for completions. */
const MOST_COMPLETED = 600;

/** Remembers its last answer, since one string is often looked up in several spellers in turn. */
function withLast(keyOf: (text: string) => string): (text: string) => string {
  let last = "", key = keyOf(last);
  return (text) => text === last ? key : key = keyOf(last = text);
}
const lastSkeleton = withLast(skeletonKey), lastSound = withLast(soundKey);

/** Words grouped under a key, the earliest few of each. */
class KeyIndex {
  readonly #groups = new Map<string, string[]>();

  constructor(words: readonly string[], private readonly keyOf: (word: string) => string, most = MOST) {
    for (const word of words) {
      const key = keyOf(word), group = this.#groups.get(key);
      if (!group) this.#groups.set(key, [word]);
      else if (group.length < most) group.push(word);
    }
    this.#groups.delete("");
  }

  keys(): Iterable<string> {
    return this.#groups.keys();
  }

  under(key: string): readonly string[] {
    return this.#groups.get(key) ?? [];
  }

  like(text: string): readonly string[] {
    return this.under(this.keyOf(text));
  }
}

/** Searches a vocabulary for the words that a lower-case string may stand for. Each search gives a few, likeliest first. */
export class Speller {
  readonly #edits: EditIndex;
  readonly #bare: KeyIndex;
  readonly #repeats: KeyIndex;
  readonly #skeletons: KeyIndex;
  readonly #sounds: KeyIndex;
  readonly #initials: KeyIndex;
  readonly #initialBits = new Map<readonly string[], Int32Array>();

  /** `common` words come likeliest first. `rare` ones are found only within one edit. */
  constructor(common: readonly string[], rare: readonly string[] = []) {
    this.#edits = new EditIndex([...common, ...rare], common.length);
    this.#bare = new KeyIndex(common, bareKey);
    this.#repeats = new KeyIndex(common, (word) => shortenRepeats(bareKey(word)));
    this.#skeletons = new KeyIndex(common, lastSkeleton);
    this.#sounds = new KeyIndex(common, lastSound);
    this.#initials = new KeyIndex(common, (word) => word.slice(0, 1), MOST_COMPLETED);
  }

  /** `sholder` finds `shoulder`. Up to five letters, only one edit is allowed. */
  byEdits(text: string, most: number = MOST): string[] {
    const effort = EFFORT * most;
    const near = text.length > 5 ? this.#edits.near(text, 2, effort) : this.#edits.near(text, 1, 4 * effort);
    return mapped(near.slice(0, most), ({ word }) => word);
  }

  /** The words with this {@link bareKey}: `catwalk` finds `cat-walk`, and `dont` finds `don't`. */
  byLetters(bare: string): readonly string[] {
    return this.#bare.under(bare);
  }

  /** Every key that {@link byLetters} has a word for. */
  bareKeys(): Iterable<string> {
    return this.#bare.keys();
  }

  /** `sooo` finds `so`. */
  byRepeats(text: string): readonly string[] {
    return this.#repeats.like(text);
  }

  /** `brng` finds `bearing`. */
  byConsonants(text: string): readonly string[] {
    return this.#skeletons.like(text);
  }

  /** `fone` finds `phone`. */
  bySound(text: string): readonly string[] {
    return this.#sounds.like(text);
  }

  /** `hyd` finds `hydraulic`, and `mgmt` finds `management`. Words that start with the letters come first. */
  completions(text: string, most: number = MOST): string[] {
    const letters = bareKey(text), started: string[] = [], spread: string[] = [];
    const words = this.#initials.like(letters), needed = letterBits(letters);
    if (words.length === 0) return [];
    const bits = this.#initialBits.getOrInsertComputed(words, () => Int32Array.from(words, letterBits));
    for (let i = 0; i < words.length; i++) {
      if (needed & ~bits[i]!) continue;
      const word = words[i]!;
      if (word.length <= letters.length || !isSubsequence(letters, word)) continue;
      const group = word.startsWith(letters) ? started : spread;
      if (group.length < most / 2) group.push(word);
      if (started.length + spread.length === most) break;
    }
    return [...started, ...spread];
  }
}
