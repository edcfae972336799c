/** Patterns over whole tokens, induced from corrections: `8'h` to `8' high` teaches `10'h`. */
import { commonest, sum } from "../base/collections.ts";
import type { Pair } from "../files/lists.ts";
import { isPlain, numberKey, shapeKey } from "./keys.ts";

/** Splits text into runs of digits, runs of letters, and single other characters. */
export function runsOf(text: string): string[] {
  return isPlain(text) ? [text] : text.match(/\p{N}+|[\p{L}\p{M}]+|[^]/gu) ?? [];
}

/** Each way to generalise a token: its key, the runs that the key hides, and the fewest examples to go by. */
const TEMPLATE_KINDS = {
  numbers: { keyOf: numberKey, hidden: /^\p{N}/u, minSupport: 1 },
  lengths: {
    keyOf: (text: string): string =>
      isPlain(text) ? "a".repeat(text.length) : text.replace(/\p{N}/gu, "0").replace(/[\p{L}\p{M}]/gu, "a"),
    hidden: /^[\p{L}\p{M}\p{N}]/u,
    minSupport: 2,
  },
  shapes: { keyOf: shapeKey, hidden: /^[\p{L}\p{M}\p{N}]/u, minSupport: 2 },
} as const;
export type TemplateKind = keyof typeof TEMPLATE_KINDS;

const MOST_OUTPUTS = 3, MIN_SHARE = 0.04;

/** Literal text, and the places of the token's runs to copy. */
type Output = (string | number)[];

/** What the training tokens with one key became, applied to another such token. */
export interface Filled {
  /** The number of those tokens. */
  support: number;
  /** The commonest results with their shares, the unchanged token among them. */
  shares: Map<string, number>;
}

export class Templates {
  readonly #outputs = new Map<string, { support: number; outputs: [Output, number][] }>();

  /** Takes each distinct pair once, unchanged tokens included. */
  constructor(pairs: readonly Pair[], private readonly kind: TemplateKind) {
    const { keyOf, hidden, minSupport } = TEMPLATE_KINDS[kind];
    const counts = new Map<string, Map<string, number>>();
    for (const [token, label] of pairs) {
      const key = keyOf(token);
      if (key === token && !hidden.test(token)) continue;
      const output = token === label ? "" : JSON.stringify(outputOf(token, label, hidden));
      const outputs = counts.getOrInsertComputed(key, () => new Map());
      outputs.set(output, (outputs.get(output) ?? 0) + 1);
    }
    for (const [key, seen] of counts) {
      const support = sum(seen.values()), unchanged: Output = runsOf(key).map((_, i) => i);
      const outputs = commonest(seen, MOST_OUTPUTS)
        .filter(([, count]) => count >= minSupport && count >= MIN_SHARE * support)
        .map(([output, count]): [Output, number] => [output ? JSON.parse(output) : unchanged, count]);
      this.#outputs.set(key, { support, outputs });
    }
  }

  apply(token: string, runs: readonly string[] = runsOf(token)): Filled | undefined {
    const found = this.#outputs.get(TEMPLATE_KINDS[this.kind].keyOf(token));
    if (!found) return undefined;
    const shares = new Map<string, number>();
    for (const [output, count] of found.outputs) {
      let text = "";
      for (const part of output) text += typeof part === "number" ? runs[part] ?? "" : part;
      shares.set(text, (shares.get(text) ?? 0) + count / (found.support + 0.5));
    }
    return { support: found.support, shares };
  }
}

function outputOf(token: string, label: string, hidden: RegExp): Output {
  const runs = runsOf(token);
  let next = 0;
  return runsOf(label).map((run) => {
    const place = hidden.test(run) ? runs.indexOf(run, next) : -1;
    if (place < 0) return run;
    next = place + 1;
    return place;
  });
}
