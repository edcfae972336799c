import { createRequire } from "node:module";
import { tagKind } from "./token_kinds.ts";

interface Tagger {
  tag(tokens: { value: string; tag: string }[]): { pos: string }[];
}

/** The tagger reads an unknown word by its ending, so a longer token is cut to this many last characters. */
const LONGEST_TOKEN = 40;

let tagger: Tagger | undefined;

function kindOf(token: string): "word" | "number" | "punctuation" {
  return /\p{L}/u.test(token) ? "word" : /\p{N}/u.test(token) ? "number" : "punctuation";
}

/**
 * One Penn Treebank tag for each token of an English document, from wink-pos-tagger, which loads on first use.
 * A mention, hashtag or link is tagged `mention`, `hashtag` or `url`, and all punctuation but `,` and `.` is `SYM`.
 * An unknown word is `NNP`.
 */
export function partsOfSpeech(tokens: readonly string[]): string[] {
  tagger ??= createRequire(import.meta.url)("wink-pos-tagger")() as Tagger;
  const tagged = tagger.tag(
    tokens.map((token) => ({ value: token.slice(-LONGEST_TOKEN), tag: kindOf(token) })),
  );
  return tokens.map((token, i) => {
    const { pos } = tagged[i]!;
    return tagKind(token) ?? (/^([A-Z]+\$?|[,.])$/.test(pos) ? pos : "SYM");
  });
}
