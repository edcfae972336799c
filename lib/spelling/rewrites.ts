/** Rewrites of a few letters, induced from corrections: `goin` to `going` teaches that `in$` may be `ing$`. */
import { countOf } from "../base/collections.ts";
import type { Pair } from "../files/lists.ts";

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
  while (prefix < most && a.charCodeAt(prefix) === b.charCodeAt(prefix)) prefix++;
  while (
    suffix < most - prefix && a.charCodeAt(a.length - 1 - suffix) === b.charCodeAt(b.length - 1 - suffix)
  ) suffix++;
  return [prefix, suffix];
}

const MIN_PRECISION = 0.02;

/** The left sides of the rules, letter by letter. A node where one ends has its right sides, with their support. */
interface Node {
  readonly next: Map<number, Node>;
  outputs: [output: string, support: number][];
  fits: number;
}

const newNode = (): Node => ({ next: new Map(), outputs: [], fits: 0 });

export class Rewrites {
  readonly #root = newNode();

  /** Takes each distinct pair once, unchanged words included: they show where a rule is wrong. */
  constructor(pairs: readonly Pair[]) {
    const rules = new Map<string, string[]>(), ends: Node[] = [];
    for (const [token, label] of pairs) {
      for (const [match, output] of rulesFrom(token, label)) rules.getOrInsert(match, []).push(output);
    }
    for (const [match, all] of rules) {
      const outputs = [...countOf(all)].filter(([, support]) => support > 1);
      if (outputs.length === 0) continue;
      let node = this.#root;
      for (let i = 0; i < match.length; i++) {
        node = node.next.getOrInsertComputed(match.charCodeAt(i), newNode);
      }
      node.outputs = outputs;
      ends.push(node);
    }
    for (const token of new Set(pairs.map(([token]) => token))) {
      this.#eachMatch(padded(token), (node) => node.fits++);
    }
    for (const node of ends) {
      node.outputs = node.outputs.filter(([, support]) => support / (node.fits + 2) >= MIN_PRECISION);
    }
  }

  /** What the rules make of a word, the most precise first. */
  apply(word: string): Rewrite[] {
    const text = padded(word), found = new Map<string, Rewrite>();
    this.#eachMatch(text, ({ fits, outputs }, start, end) => {
      for (const [output, support] of outputs) {
        const precision = support / (fits + 2),
          result = (text.slice(0, start) + output + text.slice(end)).trim();
        if (result !== "" && precision > (found.get(result)?.precision ?? 0)) {
          found.set(result, { text: result, precision, support });
        }
      }
    });
    return [...found.values()].sort((a, b) => b.precision - a.precision);
  }

  #eachMatch(text: string, visit: (node: Node, start: number, end: number) => void): void {
    for (let start = 0; start < text.length; start++) {
      let node: Node | undefined = this.#root;
      for (let end = start; end < text.length && (node = node.next.get(text.charCodeAt(end))); end++) {
        if (node.outputs.length > 0) visit(node, start, end + 1);
      }
    }
  }
}

/** The change from a token to its label, with each amount of context. */
function rulesFrom(token: string, label: string): Pair[] {
  const [prefix, suffix] = sharedEnds(token, label), from = padded(token), to = padded(label);
  if (token === label || prefix + suffix < 2) return [];
  return CONTEXTS.flatMap(([left, right]): Pair[] => {
    if (left > prefix + 1 || right > suffix + 1) return [];
    const start = prefix + 1 - left, rest = suffix + 1 - right, match = from.slice(start, from.length - rest);
    const isUsable = match !== "" && match !== " " && match.length <= LONGEST_MATCH;
    return isUsable ? [[match, to.slice(start, to.length - rest)]] : [];
  });
}
