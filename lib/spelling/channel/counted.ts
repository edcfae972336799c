/**
 * The noisy channel of Kernighan, Church and Gale (1990). Its chances are plain counts of slips, which can be stored and
 * pooled, and it knows nothing of typing beforehand.
 */
import type { Pair } from "../../files/lists.ts";

/** A slip is the intended characters and the typed ones, such as `ng>n`, `o>oo`, `s>z` or `ie>ei`. */
type Slip = readonly [intended: string, typed: string];

/** Counts of slips (`ng>n`), and of the intended characters that offered the chance of them (`ng>`). */
export type SlipCounts = Map<string, number>;

/** Longer strings than this teach nothing about slips, and cost their length squared. */
const LONGEST_PAIR = 30;
/** Added to the occasions for each slip, so that one that was never seen is unlikely but possible. */
const ALPHABET = 30;

/** The cheapest slips that turn `intended` into `typed`. A dropped or added character comes with the one before it. */
function cheapestSlips(
  intended: string,
  typed: string,
  costOf: (slip: Slip) => number,
): { cost: number; slips: Slip[] } {
  const a = `^${intended}`, b = `^${typed}`, width = b.length;
  const costs = new Float64Array(a.length * width).fill(Infinity, 1);
  const steps: [from: number, slip?: Slip][] = [];
  const offer = (to: number, from: number, slip?: Slip): void => {
    if (costs[from]! >= costs[to]!) return;
    const cost = costs[from]! + (slip ? costOf(slip) : 0);
    if (cost >= costs[to]!) return;
    costs[to] = cost;
    steps[to] = [from, slip];
  };
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < width; j++) {
      const at = i * width + j;
      if (i > 0 && j > 0) offer(at, at - width - 1, a[i] === b[j] ? undefined : [a[i]!, b[j]!]);
      if (i > 0) offer(at, at - width, [a[i - 1]! + a[i], a[i - 1]!]);
      if (j > 0) offer(at, at - 1, [b[j - 1]!, b[j - 1]! + b[j]]);
      if (i > 1 && j > 1 && a[i] === b[j - 1] && a[i - 1] === b[j]) {
        offer(at, at - 2 * width - 2, [a[i - 1]! + a[i], b[j - 1]! + b[j]]);
      }
    }
  }
  const slips: Slip[] = [];
  for (let step = steps[costs.length - 1]; step; step = steps[step[0]]) if (step[1]) slips.push(step[1]);
  return { cost: costs.at(-1)!, slips };
}

/** Counts the slips in pairs of a misspelling and its correction. Pairs that differ in over half are no typos. */
export function countSlips(pairs: Iterable<Pair>): SlipCounts {
  const counts: SlipCounts = new Map();
  const add = (key: string): void => void counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const [from, to] of pairs) {
    const typed = from.toLowerCase(), intended = to.toLowerCase();
    const length = Math.max(typed.length, intended.length);
    if (length > LONGEST_PAIR || typed === intended) continue;
    const { slips } = cheapestSlips(intended, typed, () => 1), marked = `^${intended}`;
    if (slips.length * 2 > length) continue;
    for (const slip of slips) add(slip.join(">"));
    for (let i = 0; i < marked.length; i++) {
      add(`${marked[i]}>`);
      if (i > 0) add(`${marked[i - 1]}${marked[i]}>`);
    }
  }
  return counts;
}

/** The log-probability of typing `typed` for `intended` under the pooled counts: 0 when they are equal. */
export function logChanceOfTyping(tables: readonly SlipCounts[], intended: string, typed: string): number {
  const count = (key: string): number => tables.reduce((total, table) => total + (table.get(key) ?? 0), 0);
  const costOf = (slip: Slip): number => {
    const seen = count(slip.join(">"));
    return -Math.log((seen + 0.5) / (Math.max(seen, count(`${slip[0]}>`)) + ALPHABET));
  };
  return intended === typed ? 0 : -cheapestSlips(intended, typed, costOf).cost;
}
