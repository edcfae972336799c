/** What the ranker knows from labelled documents. While it trains, each fold has a memory of the other folds. */
import { commonest, sum } from "../../base/collections.ts";
import { type LabelledDocument, mapDocument } from "../../data/document.ts";
import type { Pair } from "../../files/lists.ts";
import { LetterModel } from "../../spelling/letter_model.ts";
import { countNgrams, Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { hasLetter, tagKind } from "../../text/token_kinds.ts";
import { LearnedChannel } from "../../spelling/channel/mod.ts";
import { bareKey } from "../../spelling/keys.ts";
import { Rewrites } from "../../spelling/rewrites.ts";
import { Speller } from "../../spelling/speller.ts";
import { Templates } from "../../spelling/templates.ts";
import { type BackgroundData, gramOf, isSearchable, LONGEST_WORD } from "./background.ts";
import { type Cues, cuesAt, type Neighbour, neighbourOf } from "./cues.ts";

/** The most tokens that one edit merges. */
export const LONGEST_MERGE = 3;
/** A lexicon that is right this often about the training tokens is believed about the others. */
const TRUSTED_PRECISION = 0.8;

/** How often each label was given, commonest first. */
export type LabelCounts = Map<string, number>;

/** What a saved ranker holds of its labelled documents, all in lower case. */
export interface MemoryData {
  /** The labels of each token, and of each run of tokens (a space apart) that was ever merged. */
  labels: Map<string, Map<string, number>>;
  /** For a token with several labels, those that it had beside each cue. */
  cues: Map<string, Map<string, Map<string, number>>>;
  /** The corrected text. */
  corrected: NgramTable;
}

/** The tokens from `start` up to `end`, and what they become together. */
export interface Span {
  start: number;
  end: number;
  label: string;
}

/** Divides a document into spans. A changed token takes with it the deleted pieces of words that follow it. */
export function spansOf({ tokens, labels }: LabelledDocument): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < tokens.length; start = spans.at(-1)!.end) {
    const label = labels[start]!,
      heads = label !== "" && label.toLowerCase() !== tokens[start]!.toLowerCase();
    let end = start + 1;
    for (let i = end; heads && labels[i] === ""; i++) if (bareKey(tokens[i]!) !== "") end = i + 1;
    spans.push({ start, end, label });
  }
  return spans;
}

export function addCount<K>(table: Map<K, LabelCounts>, key: K, label: string, count = 1): void {
  const counts = table.getOrInsertComputed(key, () => new Map());
  counts.set(label, (counts.get(label) ?? 0) + count);
}

/** Counts what the documents show, ignoring case. */
export function remember(written: readonly LabelledDocument[], { lexicons }: BackgroundData): MemoryData {
  const labels = new Map<string, LabelCounts>(), cues = new Map<string, Cues>();
  const documents = written.map((document) => mapDocument(document, (text) => text.toLowerCase()));
  const spans = documents.map(spansOf);
  documents.forEach(({ tokens }, d) => {
    for (const { start, end, label } of spans[d]!) {
      addCount(labels, tokens.slice(start, end).join(" "), label);
    }
  });
  const heads = new Set(
    [...labels.keys()].filter((key) => key.includes(" ")).map((key) => key.split(" ")[0]),
  );
  const neighbours = new Map<string, Neighbour>();
  documents.forEach(({ tokens }, d) => {
    const around = tokens.map((token) => neighbours.getOrInsertComputed(token, neighbourOf));
    for (const { start, end, label } of spans[d]!) {
      const token = tokens[start]!;
      for (
        let last = end + 1;
        heads.has(token) && last <= Math.min(start + LONGEST_MERGE, tokens.length);
        last++
      ) {
        const apart = tokens.slice(start, last).join(" ");
        if (labels.has(apart)) addCount(labels, apart, apart);
      }
      if (end - start > 1 || labels.get(token)!.size === 1) continue;
      const table = cues.getOrInsertComputed(token, () => new Map());
      for (const cue of cuesAt(around, start)) addCount(table, cue, label);
    }
  });
  for (const [key, counts] of labels) {
    if (counts.size > 1) labels.set(key, new Map(commonest(counts)));
    else if (tagKind(key) && counts.has(key)) labels.delete(key);
  }
  for (const lexicon of lexicons.filter((lexicon) => isTrusted(lexicon, labels))) {
    for (const [token, corrections] of lexicon) {
      labels.getOrInsertComputed(token, () => new Map(corrections.map((text) => [text, 3])));
    }
  }
  const corrected = countNgrams(documents.map(({ labels }) => labels.flatMap(wordsOf).map(gramOf))).table;
  return { labels, cues, corrected };
}

/** The trees can learn to use a lexicon only from tokens that it shares with the training set, which may be few. */
function isTrusted(lexicon: Map<string, string[]>, labels: Map<string, LabelCounts>): boolean {
  const shared = [...labels].filter(([token]) => lexicon.has(token));
  const right = shared.filter(([token, counts]) => lexicon.get(token)!.some((text) => counts.has(text)));
  return right.length + 4 >= TRUSTED_PRECISION * (shared.length + 4);
}

export function wordsOf(label: string): string[] {
  return label === "" ? [] : label.includes(" ") ? label.split(" ") : [label];
}

export class Memory {
  readonly corrected: Ngrams;
  /** Searches the corrected words, the whole labels, and the tokens that were changed. */
  readonly speller: Speller;
  readonly channel: LearnedChannel;
  readonly rewrites: Rewrites;
  /** How the tokens that were changed are spelt, and how the others are. */
  readonly changedLetters: LetterModel;
  readonly keptLetters: LetterModel;
  /** From the most particular kind to the most general. */
  readonly templates: readonly Templates[];
  /** For each label, how many tokens were changed to it, and how many different ones. */
  readonly targets = new Map<string, { tokens: number; kinds: number }>();

  /** The commonest label of each token, where that is neither the token nor a deletion. */
  readonly corrections = new Map<string, string>();

  constructor(readonly data: MemoryData) {
    this.corrected = new Ngrams(data.corrected);
    const pairs: Pair[] = [], weights = new Map<string, number>();
    data.corrected.words.forEach((word, id) => weights.set(word, data.corrected.counts[id]!));
    for (const [token, counts] of data.labels) {
      const [usual] = counts.keys();
      if (usual && usual !== token) this.corrections.set(token, usual);
      for (const [label, count] of counts) {
        if (!token.includes(" ") && token.length <= LONGEST_WORD) pairs.push([token, label]);
        if (label === token) continue;
        const target = this.targets.getOrInsert(label, { tokens: 0, kinds: 0 });
        target.tokens += count;
        target.kinds++;
        for (const text of [token, label]) weights.set(text, Math.max(weights.get(text) ?? 0, count));
      }
    }
    const vocabulary = commonest(weights).map(([word]) => word);
    this.speller = new Speller(
      vocabulary.filter(isSearchable),
    );
    const spelt = pairs.filter(([token, label]) => label !== "" && !/\d/.test(token));
    const changed = spelt.filter(([token, label]) => token !== label);
    this.changedLetters = new LetterModel(changed.map(([token]) => token));
    this.keptLetters = new LetterModel(data.corrected.words);
    this.channel = new LearnedChannel(changed);
    this.rewrites = new Rewrites(pairs.filter(([token, label]) => label !== "" && hasLetter(token)));
    this.templates = [
      new Templates(pairs.filter(([token]) => /\p{N}/u.test(token)), "numbers"),
      new Templates(pairs, "lengths"),
      new Templates(pairs, "shapes"),
    ];
  }

  /** How often a token occurred. */
  seen(token: string): number {
    const counts = this.data.labels.get(token);
    return counts ? sum(counts.values()) : 0;
  }
}
