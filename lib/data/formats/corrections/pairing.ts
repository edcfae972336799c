/** Pairs the tokens of a raw text with those of its corrected form. Both come in lower case. */
import { editDistance } from "../../../text/edit_distance.ts";
import { lettersAndDigits } from "../../../text/token_kinds.ts";

/** Tokens from the first place up to the second. */
export type Stretch = [from: number, to: number];

/** Some raw tokens, and the corrected ones that stand for them. Either side may have none. */
export interface Link {
  raw: Stretch;
  right: Stretch;
  /** `alike` is a spelling, abbreviation, split or merge. `unlike` shares too few letters for that. */
  kind: "same" | "alike" | "unlike" | "dropped" | "added";
}

/** One token becomes at most this many, and at most this many become one. */
const LONGEST = 7;
/** This many equal tokens in a row are taken to belong together, with no further search. */
const ANCHOR = 3;
/** A longer stretch with no anchor is no correction of the other text. */
const LONGEST_GAP = 150;

/** The costs. A word that is dropped or added sets the scale. */
const WORD = 1, MARK = 0.1, CHANGE = 0.3, UNLIKE = 1.3, UNEXPLAINED = 1.05, GUESSED = 0.6;

/** Signs that are read as words, unlike other punctuation. */
const SIGNS: Record<string, RegExp> = {
  "&": /^and$/,
  "+": /^(and|plus|positive)$/,
  "@": /^at$/,
  "#": /^(numbers?|pounds?)$/,
  "%": /^per ?cent$/,
  "'": /^f(oo|ee)t$/,
  '"': /^inch(es)?$/,
  "°": /^degrees?$/,
  "=": /^equals?$/,
  "~": /^(about|approximately)$/,
  "<": /^(less than|under)$/,
  ">": /^(more than|greater than|over)$/,
};

/** What a corrector adds to make a sentence, and is seldom the edge of a term's meaning. */
export const FILLER = /^(the|an?|is|are|was|were|has|had|been|his|her|their|its|and|s?he|it)$/;

/** Whether a token is more than punctuation. */
export const isWord = (token: string): boolean => /[\p{L}\p{N}]/u.test(token);

/** For each start in `a` and in `b`, the length of the longest sequence that the rests share. */
function sharedTable(a: ArrayLike<string>, b: ArrayLike<string>): Uint16Array {
  const width = b.length + 1, table = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1, at = i * width + j; j >= 0; j--, at--) {
      table[at] = a[i] === b[j] ? table[at + width + 1]! + 1 : Math.max(table[at + width]!, table[at + 1]!);
    }
  }
  return table;
}

const shared = (a: string, b: string): number => sharedTable(a, b)[0]!;

type Verdict = { cost: number; kind: Link["kind"] } | undefined;

/** One token for one or several: a slip, a short form, or words that were run together. */
function expansion(token: string, right: readonly string[]): Verdict {
  if (right.length === 1 && token === right[0]) return { cost: 0, kind: "same" };
  if (right.includes(token) || !isWord(right[0]!) || !isWord(right.at(-1)!)) return undefined;
  if (!isWord(token)) {
    return SIGNS[token]?.test(right.join(" ")) ? { cost: MARK, kind: "alike" } : undefined;
  }
  const words = right.filter(isWord).map(lettersAndDigits),
    short = lettersAndDigits(token),
    long = words.join("");
  if (short === long) return { cost: MARK, kind: "alike" };
  const initials = words.map((word) => word[0]).join(""), share = shared(short, long) / short.length;
  const marks = MARK * (right.length - 1);
  if (share < 0.6 && (share < 0.5 || !initials.includes(short[0]!))) {
    // Nothing says where such a token's meaning ends, so it takes in the new words beside it.
    const filler = FILLER.test(words[0]!) || FILLER.test(words.at(-1)!) ? WORD - GUESSED : 0;
    return { cost: UNLIKE + GUESSED * (words.length - 1) + filler + marks, kind: "unlike" };
  }
  // A word is explained if the token has its first letter, as `yom` has those of `year old male`.
  const unexplained = words.length - Math.max(shared(initials, short), 1);
  const cost = CHANGE + 0.8 * (1 - share) + (short[0] === long[0] ? 0 : 0.2) + UNEXPLAINED * unexplained +
    marks;
  return { cost, kind: "alike" };
}

/** Several tokens for one: a word that was broken. */
function merge(raw: readonly string[], word: string): Verdict {
  if (!isWord(raw[0]!) || !isWord(raw.at(-1)!)) return undefined;
  const pieces = raw.filter(isWord).map(lettersAndDigits),
    joined = pieces.join(""),
    whole = lettersAndDigits(word);
  if (joined === whole) return { cost: MARK, kind: "alike" };
  const parts = word.split("-");
  if (parts.length === pieces.length && parts.some((part, i) => part === pieces[i])) {
    return { cost: UNLIKE, kind: "alike" };
  }
  const off = editDistance(joined, whole),
    isShortForm = joined.length > 2 && shared(joined, whole) === joined.length;
  if (pieces.includes(whole) || pieces.length > 2 || !(isShortForm || off <= whole.length / 4)) {
    return undefined;
  }
  return { cost: CHANGE + (isShortForm ? 0.7 : 0.3 * off), kind: "alike" };
}

function verdictOn(raw: readonly string[], right: readonly string[]): Verdict {
  if (right.length === 0) return { cost: isWord(raw[0]!) ? WORD : MARK, kind: "dropped" };
  if (raw.length === 0) return { cost: isWord(right[0]!) ? WORD : MARK, kind: "added" };
  return raw.length === 1 ? expansion(raw[0]!, right) : merge(raw, right[0]!);
}

const MOVES = [[1, 1], [1, 0], [0, 1]].concat(
  Array.from({ length: LONGEST - 1 }, (_, k) => [[1, k + 2], [k + 2, 1]]).flat(),
) as [raw: number, right: number][];

/** The cheapest links between two stretches. */
function cheapest(
  raw: readonly string[],
  right: readonly string[],
  [i0, i1]: Stretch,
  [j0, j1]: Stretch,
): Link[] {
  type Path = { cost: number; last?: Link; before?: Path };
  const paths: Path[][] = Array.from({ length: i1 - i0 + 1 }, () => []);
  paths[0]![0] = { cost: 0 };
  for (let i = i0; i <= i1; i++) {
    for (let j = j0; j <= j1; j++) {
      for (const [a, b] of MOVES) {
        const before = paths[i - i0 - a]?.[j - j0 - b], best = paths[i - i0]![j - j0]?.cost ?? Infinity;
        const verdict = before && before.cost < best && verdictOn(raw.slice(i - a, i), right.slice(j - b, j));
        if (!verdict || before.cost + verdict.cost >= best - 1e-9) continue;
        const last: Link = { raw: [i - a, i], right: [j - b, j], kind: verdict.kind };
        paths[i - i0]![j - j0] = { cost: before.cost + verdict.cost, last, before };
      }
    }
  }
  const links: Link[] = [];
  for (let path = paths.at(-1)!.at(-1)!; path.last; path = path.before!) links.push(path.last);
  return links.reverse();
}

/** The places, in both texts, of the tokens that stand in a run of equal ones. */
function anchorsOf(raw: readonly string[], right: readonly string[]): [number, number][] {
  const table = sharedTable(raw, right), width = right.length + 1, runs: [number, number][][] = [[]];
  for (let i = 0, j = 0; i < raw.length && j < right.length;) {
    if (raw[i] === right[j]) {
      runs.at(-1)!.push([i++, j++]);
      continue;
    }
    runs.push([]);
    if (table[(i + 1) * width + j]! >= table[i * width + j + 1]!) i++;
    else j++;
  }
  // The ends of a run stay free, since one may be part of the change beside it.
  return runs.flatMap((run) => run.length >= ANCHOR ? run.slice(1, -1) : []);
}

/** Links that cover both texts in order, or nothing if a long stretch of them has too little in common. */
export function pairTokens(raw: readonly string[], right: readonly string[]): Link[] | undefined {
  const links: Link[] = [];
  let i0 = 0, j0 = 0;
  for (const [i, j] of [...anchorsOf(raw, right), [raw.length, right.length] as const]) {
    if (Math.max(i - i0, j - j0) > LONGEST_GAP) return undefined;
    if (i > i0 || j > j0) links.push(...cheapest(raw, right, [i0, i], [j0, j]));
    if (i < raw.length) links.push({ raw: [i, i + 1], right: [j, j + 1], kind: "same" });
    [i0, j0] = [i + 1, j + 1];
  }
  return links;
}
