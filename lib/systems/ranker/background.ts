/** What the ranker knows without labels: a corpus, a word list and lexicons. Any of them may be empty. */
import { type Monitor, tick } from "../../base/monitor.ts";
import type { Pair } from "../../files/lists.ts";
import { LetterModel } from "../../spelling/letter_model.ts";
import { NgramCounter, Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { hasLetter, tagKind } from "../../text/token_kinds.ts";
import { styledForms, tokenise, type TokenStyle } from "../../text/tokenise.ts";
import { isPlain, numberKey } from "../../spelling/keys.ts";
import { Speller } from "../../spelling/speller.ts";

/** Longer strings are never searched for, nor found. */
export const LONGEST_WORD = 30;
/** A word outside the word list is a candidate once the corpus has it this often. */
const MIN_CORPUS_COUNT = 4;
const MOST_COMMON_WORDS = 150_000;

/** How the word list has a word: not at all, only in capitals, only with a capital, or in lower case. */
export const LISTINGS = { absent: 0, acronym: 1, name: 2, word: 3 } as const;

/** What a saved ranker holds of its unlabelled material. */
export interface BackgroundData {
  /** Its words and pairs of words. */
  corpus: NgramTable;
  /** For each word of the corpus, how many times in 255 it has a capital inside a sentence. */
  capitals: Uint8Array;
  /** For each, its place in {@link LISTINGS}. The table holds the whole word list, with counts of 0 if need be. */
  listings: Uint8Array;
  /** For each lexicon, the corrections of each token. */
  lexicons: Map<string, string[]>[];
  /** The long forms of each piece of slang. A model of the first release has none. */
  slang?: Map<string, string[]>;
}

/** A lower-case token as the language models count it: all numbers are one word, and so is each kind of tag. */
export function gramOf(word: string): string {
  if (isPlain(word)) return word;
  const tag = tagKind(word);
  return tag ? `<${tag}>` : numberKey(word);
}

export interface Material {
  corpus: readonly string[];
  words: readonly string[];
  lexicons: readonly (readonly Pair[])[];
  slang?: readonly Pair[];
}

/** Each word in lower case, with the highest of {@link LISTINGS} that any of its forms earns. */
export function listingsOf(words: readonly string[]): Map<string, number> {
  const listings = new Map<string, number>();
  for (const word of words) {
    const lower = word.toLowerCase(),
      withCapital = word === word.toUpperCase() ? LISTINGS.acronym : LISTINGS.name;
    listings.set(lower, Math.max(word === lower ? LISTINGS.word : withCapital, listings.get(lower) ?? 0));
  }
  return listings;
}

/** Counts the corpus, tokenised in the given style. Pairs of words seen under `minPairCount` times are dropped. */
export async function gatherBackground(
  { corpus, words, lexicons, slang = [] }: Material,
  { style, minPairCount, monitor }: { style: TokenStyle; minPairCount: number; monitor: Monitor },
): Promise<BackgroundData> {
  const listings = listingsOf(words);
  const counter = new NgramCounter([...listings.keys()]), capitalised = new Map<string, number>();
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
    listings: Uint8Array.from(table.words, (word) => listings.get(word) ?? LISTINGS.absent),
    lexicons: lexicons.map(lexiconOf),
    slang: lexiconOf(slang),
  };
}

function lexiconOf(pairs: readonly Pair[]): Map<string, string[]> {
  const lexicon = new Map<string, string[]>();
  for (const [from, to] of pairs) lexicon.getOrInsert(from.toLowerCase(), []).push(to.toLowerCase());
  return lexicon;
}

/**
 * That material, indexed for search.
 * @internal
 */
export class Background {
  readonly corpus: Ngrams;
  readonly speller: Speller;
  /** How the words of the list are spelt. */
  readonly letters: LetterModel;

  constructor(readonly data: BackgroundData) {
    const { corpus: { words, counts }, listings } = data, attested: string[] = [], unattested: string[] = [];
    this.corpus = new Ngrams(data.corpus);
    words.forEach((word, id) => {
      if (counts[id]! < MIN_CORPUS_COUNT && listings[id] === LISTINGS.absent) return;
      if (isSearchable(word)) (counts[id]! > 0 ? attested : unattested).push(word);
    });
    // A small corpus, or none, says little about which words are in use. Short words are the likelier.
    const all = attested.length * 20 < unattested.length;
    const ranked = [...attested, ...all ? unattested.sort((a, b) => a.length - b.length) : unattested];
    const common = Math.min(all ? ranked.length : attested.length, MOST_COMMON_WORDS);
    this.speller = new Speller(ranked.slice(0, common), ranked.slice(common));
    this.letters = new LetterModel(
      words.slice(0, 40_000).filter((_, id) => listings[id] === LISTINGS.word),
    );
  }

  /** One of {@link LISTINGS}, for a word's id in the corpus. */
  listing(id: number): number {
    return id < 0 ? LISTINGS.absent : this.data.listings[id]!;
  }
}

/** Numbers and placeholders are never the result of a search. */
export function isSearchable(word: string): boolean {
  return word.length <= LONGEST_WORD && !/[<\d]/.test(word) && hasLetter(word);
}
