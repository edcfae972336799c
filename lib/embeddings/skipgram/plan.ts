/** All of skip-gram's choices: which words are known, which tokens are skipped, and what each is scored against. */
import { commonest, sum, Vocabulary } from "../../base/collections.ts";
import type { Random } from "../../base/random.ts";
import type { Words } from "../embedding.ts";
import { GROUP, GROUPS_A_STEP, STEPS_A_ROUND } from "./layout.ts";
import type { Machine } from "./machine.ts";

const TOKENS_A_STEP = GROUP * GROUPS_A_STEP;
export const TOKENS_A_ROUND = TOKENS_A_STEP * STEPS_A_ROUND;
const NOISE_POWER = 0.75, NOISE_PLACES_A_WORD = 32;

/** Running text: the word and the document of each token. */
export interface Text {
  words: Int32Array;
  documents: Int32Array;
}

export interface EncodedCorpus {
  /** Commonest first. */
  vocabulary: Vocabulary;
  counts: number[];
  text: Text;
}

/** Numbers the words that occur `minCount` times or more, and drops the others. */
export function encodeCorpus(documents: readonly Words[], minCount: number): EncodedCorpus {
  // Looking a word up is the slow part, so it is done once for each token, and the rest works on numbers.
  const seen = new Vocabulary(), tokens = new Int32Array(sum(documents.map(({ length }) => length)));
  const seenCounts = new Int32Array(tokens.length);
  let at = 0, length = 0;
  for (const words of documents) {
    for (const word of words) seenCounts[tokens[at++] = seen.idOf(word) ?? seen.add(word)]!++;
  }
  const known = commonest(new Map(seen.items.map((word, i) => [word, seenCounts[i]!])))
    .filter(([, count]) => count >= minCount);
  const vocabulary = new Vocabulary(known.map(([word]) => word)), counts = known.map(([, count]) => count);
  const ids = Int32Array.from(seen.items, (word) => vocabulary.idOf(word) ?? -1);
  const text = { words: new Int32Array(sum(counts)), documents: new Int32Array(sum(counts)) };
  at = 0;
  documents.forEach((words, document) => {
    for (const end = at + words.length; at < end; at++) {
      if (ids[tokens[at]!]! < 0) continue;
      text.words[length] = ids[tokens[at]!]!;
      text.documents[length++] = document;
    }
  });
  return { vocabulary, counts, text };
}

/** One epoch's text: words commoner than `threshold` are skipped at random, by word2vec's rule. 0 skips none. */
export function subsample({ counts, text }: EncodedCorpus, threshold: number, random: Random): Text {
  if (threshold === 0) return text;
  const ratios = Float64Array.from(counts, (count) => threshold * text.words.length / count);
  const chances = ratios.map((ratio) => Math.sqrt(ratio) + ratio);
  const words = new Int32Array(text.words.length), documents = new Int32Array(words.length);
  let length = 0;
  for (let i = 0; i < words.length; i++) {
    const word = text.words[i]!;
    if (chances[word]! < 1 && random() >= chances[word]!) continue;
    words[length] = word;
    documents[length++] = text.documents[i]!;
  }
  return { words: words.subarray(0, length), documents: documents.subarray(0, length) };
}

/** A list in which each word's share of the places follows its count to the power of 0.75. */
export function noiseWords(counts: readonly number[]): Int32Array {
  const places = new Int32Array(NOISE_PLACES_A_WORD * counts.length);
  const weights = counts.map((count) => count ** NOISE_POWER), unit = places.length / sum(weights);
  let end = 0;
  weights.forEach((weight, word) => places.fill(word, Math.round(end), Math.round(end += weight * unit)));
  return places;
}

export interface Round {
  text: Text;
  /** The place in the text of its first token. */
  start: number;
  rate: number;
  negatives: number;
  noise: Int32Array;
  random: Random;
}

/**
 * Writes a round's plan, and gives its number of steps. Each pair is weighted by how often word2vec would learn from
 * it: a context by the chance that a shrunken window reaches it, and the group's noise words so that together they
 * count `negatives` times as much as the word's contexts.
 */
export function planRound({ layout, floats, integers }: Machine, round: Round): number {
  const { window, contexts, outputs, row } = layout, { text: { words, documents }, noise, random } = round;
  const steps = Math.min(STEPS_A_ROUND, Math.ceil((words.length - round.start) / TOKENS_A_STEP));
  const last = words.length - 1,
    noiseShare = round.negatives / (outputs - contexts),
    unit = round.rate / window;
  let at = layout.at.plan / 4;
  for (let first = round.start; first < round.start + steps * TOKENS_A_STEP; first += GROUP) {
    // Places outside the text name its nearest word, with no weight.
    for (let i = 0; i < GROUP; i++) integers[at++] = words[Math.min(last, first + i)]!;
    for (let j = 0; j < contexts; j++) {
      integers[at++] = row.outputs + words[Math.max(0, Math.min(last, first - window + j))]!;
    }
    for (let j = contexts; j < outputs; j++) {
      integers[at++] = row.outputs + noise[Math.floor(random() * noise.length)]!;
    }
    floats.fill(0, at, at + GROUP * outputs);
    for (let centre = first; centre < first + GROUP; centre++, at += outputs) {
      if (centre > last) continue;
      let total = 0;
      for (let other = Math.max(0, centre - window); other <= Math.min(last, centre + window); other++) {
        if (other === centre || documents[other] !== documents[centre]) continue;
        total += floats[at + other - first + window] = unit * (window + 1 - Math.abs(other - centre));
      }
      for (let j = contexts; j < outputs; j++) floats[at + j] = total * noiseShare;
    }
  }
  return steps;
}
