/** What the ranker knows without labels: a corpus, a word list and lexicons. Any of them may be empty. */
import { type Monitor, tick } from "../../base/monitor.ts";
import type { Pair } from "../../data/lists.ts";
import { NgramCounter, Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { hasLetter, tagKind } from "../../text/token_kinds.ts";
import { styledForms, tokenise, type TokenStyle } from "../../text/tokenise.ts";
import { numberKey } from "../candidates/keys.ts";
import { Speller } from "../candidates/speller.ts";

/** Longer strings are never searched for, nor found. */
export const LONGEST_WORD = 30;
/** A word outside the word list is a candidate once the corpus has it this often. */
const MIN_CORPUS_COUNT = 4;
const MOST_COMMON_WORDS = 150_000;

export interface BackgroundData {
  corpus: NgramTable;
  /** For each word of the corpus, how many times in 255 it has a capital inside a sentence. */
  capitals: Uint8Array;
  /** The word list, one word a line. */
  words: string;
  /** For each lexicon, the corrections of each token. */
  lexicons: Map<string, string[]>[];
}

/** A lower-case token as the language models count it: all numbers are one word, and so is each kind of tag. */
export function gramOf(word: string): string {
  if (/^[a-z]*$/.test(word)) return word;
  const tag = tagKind(word);
  return tag ? `<${tag}>` : numberKey(word);
}

export interface Material {
  corpus: readonly string[];
  words: readonly string[];
  lexicons: readonly (readonly Pair[])[];
}

/** Counts the corpus, tokenised in the given style. Pairs of words seen under `minPairCount` times are dropped. */
export async function gatherBackground(
  { corpus, words, lexicons }: Material,
  { style, minPairCount, monitor }: { style: TokenStyle; minPairCount: number; monitor: Monitor },
): Promise<BackgroundData> {
  const counter = new NgramCounter(), capitalised = new Map<string, number>();
  for (const [t, text] of corpus.entries()) {
    const tokens = styledForms(text, tokenise(text, style), style);
    const grams = tokens.map((token) => gramOf(token.toLowerCase()));
    counter.add(grams);
    for (let i = 1; i < tokens.length; i++) {
      if (tokens[i] === grams[i] || !/^\p{Lu}/u.test(tokens[i]!) || !/^\p{Ll}/u.test(tokens[i - 1]!)) {
        continue;
      }
      capitalised.set(grams[i]!, (capitalised.get(grams[i]!) ?? 0) + 1);
    }
    if (t % 500 === 499 || t === corpus.length - 1) {
      await tick(monitor, { task: "Counting the corpus", done: t + 1, total: corpus.length, unit: "texts" });
    }
  }
  const table = counter.table(minPairCount);
  return {
    corpus: table,
    capitals: Uint8Array.from(
      table.words,
      (word, id) => 255 * (capitalised.get(word) ?? 0) / (table.counts[id]! + 1),
    ),
    words: [...new Set(words)].join("\n"),
    lexicons: lexicons.map((pairs) => {
      const lexicon = new Map<string, string[]>();
      for (const [from, to] of pairs) lexicon.getOrInsert(from.toLowerCase(), []).push(to.toLowerCase());
      return lexicon;
    }),
  };
}

export class Background {
  readonly corpus: Ngrams;
  readonly speller: Speller;
  /** Each word of the list, by its lower-case form: that form if the list has it, or else as it is written. */
  readonly listed = new Map<string, string>();

  constructor(readonly data: BackgroundData) {
    this.corpus = new Ngrams(data.corpus);
    for (const word of data.words === "" ? [] : data.words.split("\n")) {
      const lower = word.toLowerCase();
      if (lower === word || !this.listed.has(lower)) this.listed.set(lower, word);
    }
    const searchable = (word: string): boolean =>
      word.length <= LONGEST_WORD && hasLetter(word) && !/[0<]/.test(word);
    const attested = data.corpus.words.filter((word, id) =>
      (data.corpus.counts[id]! >= MIN_CORPUS_COUNT || this.listed.has(word)) && searchable(word)
    );
    const unattested = [...this.listed.keys()].filter((word) =>
      this.corpus.idOf(word) < 0 && searchable(word)
    );
    // A small corpus, or none, says little about which words are in use. Short words are the likelier.
    const common = attested.length * 20 < unattested.length
      ? [...attested, ...unattested.splice(0).sort((a, b) => a.length - b.length)]
      : attested;
    this.speller = new Speller(common.slice(0, MOST_COMMON_WORDS), [
      ...common.slice(MOST_COMMON_WORDS),
      ...unattested,
    ]);
  }

  /** 2 for a word of the list, 1 for one that it has only with a capital, and 0 for any other. */
  listing(word: string): number {
    const written = this.listed.get(word);
    return written === undefined ? 0 : written === word ? 2 : 1;
  }
}
