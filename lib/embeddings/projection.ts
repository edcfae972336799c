/** What Figures 3 and 4 show: the commonest correct and erroneous tokens, placed by their vectors. */
import { commonest, countOf } from "../base/collections.ts";
import type { Monitor } from "../base/monitor.ts";
import { type Convention, inputForm, isChange, isPlaceholder } from "../data/convention.ts";
import { type LabelledDocument, pairsOf } from "../data/document.ts";
import { tf } from "../engine/tf.ts";
import { tsne } from "../evaluation/tsne.ts";
import { groupsUpTo } from "../nn/classify.ts";
import type { Embedding, Words } from "./embedding.ts";

const WORDS_OF_EACH_KIND = 50;
/** A contextual vector is averaged over the documents that give each word at least this many contexts. */
const CONTEXTS = 20;

export interface ShownWord {
  word: string;
  erroneous: boolean;
}

export interface WordPoint extends ShownWord {
  x: number;
  y: number;
}

/** The 50 commonest erroneous tokens, and the 50 commonest correct ones that are not among them. */
export function shownWords(documents: readonly LabelledDocument[], convention: Convention): ShownWord[] {
  const pairs = pairsOf(documents).filter(([token]) => !isPlaceholder(token, convention));
  const top = (changed: boolean, taken: string[]): string[] => {
    const words = pairs.filter(([token, label]) => isChange(token, label, convention.case) === changed)
      .map(([token]) => inputForm(token, convention)).filter((word) => !taken.includes(word));
    return commonest(countOf(words), WORDS_OF_EACH_KIND).map(([word]) => word);
  };
  const erroneous = top(true, []);
  return [
    ...top(false, erroneous).map((word) => ({ word, erroneous: false })),
    ...erroneous.map((word) => ({ word, erroneous: true })),
  ];
}

/** Each word's vector as it is now, averaged over its contexts in the documents. Every word must occur in them. */
export async function meanVectors(
  embedding: Embedding,
  words: readonly string[],
  documents: readonly Words[],
  monitor: Monitor = {},
): Promise<Float32Array[]> {
  const { width } = embedding, seen = new Map(words.map((word) => [word, 0]));
  const chosen = documents.filter((document) => {
    if (!document.some((word) => seen.get(word)! < CONTEXTS)) return false;
    for (const word of document) if (seen.has(word)) seen.set(word, seen.get(word)! + 1);
    return true;
  });
  const means = new Map(words.map((word) => [word, new Float32Array(width)]));
  for (const group of groupsUpTo(chosen, 1000, (document) => document.length)) {
    await embedding.prepare?.(group, monitor);
    const rows = tf.tidy(() => embedding.embed(group).dense()), values = await rows.data();
    rows.dispose();
    group.flat().forEach((word, row) => {
      const mean = means.get(word), count = seen.get(word)!;
      for (let j = 0; mean && j < width; j++) mean[j]! += values[row * width + j]! / count;
    });
  }
  return [...means.values()];
}

/** Places the words on a plane by t-SNE. */
export async function projectWords(
  words: readonly ShownWord[],
  vectors: readonly Float32Array[],
  seed: number,
): Promise<WordPoint[]> {
  const points = await tsne(vectors, { seed }), rounded = (value: number): number => Number(value.toFixed(3));
  return words.map((word, i) => ({ ...word, x: rounded(points[i]![0]), y: rounded(points[i]![1]) }));
}
