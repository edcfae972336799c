/** Rewrites of a few letters, induced from corrections: `goin` to `going` teaches that `in$` may be `ing$`. */
import type { Pair } from "../../data/lists.ts";

const LONGEST_MATCH = 5;
/** How many unchanged letters a rule keeps on the left and on the right of its change. */
const CONTEXTS = [[0, 0], [1, 0], [0, 1], [1, 1], [2, 1], [1, 2], [3, 1]] as const;

/** A rewritten word, with the best rule that gives it. */
export interface Rewrite {
  text: string;
  /** The share of the words that the rule fits for which it is right. */
  precision: number;
  /** The number of words for which it is right. */
  support: number;
}

/** A space marks each end of a word. */
const padded = (word: string): string => ` ${word} `;

/** How many characters two strings share at their start, and then at their end. */
export function sharedEnds(a: string, b: string): [prefix: number, suffix: number] {
  const most = Math.min(a.length, b.length);
  let prefix = 0, suffix = 0;
  while (prefix < most && a[prefix] === b[prefix]) prefix++;
  while (suffix < most - prefix && a[a.length - 1 - suffix] === b[b.length - 1 - suffix]) suffix++;
  return [prefix, suffix];
}

export class Rewrites {
  readonly #rules = new Map<string, { fits: number; outputs: Map<string, number> }>();
  /** Every beginning of a rule's left side, so that a search stops as soon as none can match. */
  readonly #beginnings = new Set<string>();

  /** Takes each distinct pair once, unchanged words included: they show where a rule is wrong. */
  constructor(pairs: readonly Pair[]) {
    for (const [token, label] of pairs) if (token !== label) this.#induce(token, label);
    for (const [match, { outputs }] of this.#rules) {
      for (const [output, support] of outputs) if (support < 2) outputs.delete(output);
      if (outputs.size === 0) this.#rules.delete(match);
      else for (let end = 1; end <= match.length; end++) this.#beginnings.add(match.slice(0, end));
    }
    for (const token of new Set(pairs.map(([token]) => token))) {
      this.#eachMatch(padded(token), (rule) => rule.fits++);
    }
  }

  /** What the rules of at least this precision make of a word, the most precise first. */
  apply(word: string, minPrecision = 0.02): Rewrite[] {
    const text = padded(word), found = new Map<string, Rewrite>();
    this.#eachMatch(text, ({ fits, outputs }, start, end) => {
      for (const [output, support] of outputs) {
        const precision = support / (fits + 2);
        if (precision < minPrecision) continue;
        const result = (text.slice(0, start) + output + text.slice(end)).trim();
        if (result !== "" && precision > (found.get(result)?.precision ?? 0)) {
          found.set(result, { text: result, precision, support });
        }
      }
    });
    return [...found.values()].sort((a, b) => b.precision - a.precision);
  }

  #induce(token: string, label: string): void {
    const [prefix, suffix] = sharedEnds(token, label), from = padded(token), to = padded(label);
    if (prefix + suffix < 2) return;
    for (const [left, right] of CONTEXTS) {
      if (left > prefix + 1 || right > suffix + 1) continue;
      const start = prefix + 1 - left, rest = suffix + 1 - right;
      const match = from.slice(start, from.length - rest), output = to.slice(start, to.length - rest);
      if (match === "" || match === " " || match.length > LONGEST_MATCH) continue;
      const { outputs } = this.#rules.getOrInsertComputed(match, () => ({ fits: 0, outputs: new Map() }));
      outputs.set(output, (outputs.get(output) ?? 0) + 1);
    }
  }

  #eachMatch(
    text: string,
    visit: (rule: { fits: number; outputs: Map<string, number> }, start: number, end: number) => void,
  ): void {
    for (let start = 0; start < text.length; start++) {
      for (let end = start + 1; end <= text.length; end++) {
        const match = text.slice(start, end);
        if (!this.#beginnings.has(match)) break;
        const rule = this.#rules.get(match);
        if (rule) visit(rule, start, end);
      }
    }
  }
}
