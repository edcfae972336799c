/** What Figures 3 and 4 show: the commonest errors and their corrections, placed by their vectors. */
import { commonest, countOf } from "../base/collections.ts";
import type { Monitor } from "../base/monitor.ts";
import { type Convention, inputForm, isChange, isPlaceholder } from "../data/convention.ts";
import { type LabelledDocument, pairsOf } from "../data/document.ts";
import { tf } from "../engine/tf.ts";
import { tsne } from "../evaluation/tsne.ts";
import { groupsUpTo } from "../nn/classify.ts";
import type { Embedding, Words } from "./embedding.ts";
import { cosine } from "./vectors/table.ts";

const WORDS_OF_EACH_KIND = 50;
/** A contextual vector is averaged over the documents that give each word at least this many contexts. */
const CONTEXTS = 20;
const NEIGHBOURS = 5;

/** A word of the map, as a network reads it. */
export interface ShownWord {
  /** The word. */
  word: string;
  /** Whether it is shown as an error, rather than as a correct word. */
  erroneous: boolean;
  /** Of an error: its commonest correction, if that is on the map too. */
  correction?: string;
}

/** A word's place on the map. Older records have neither `correction`, `cosine` nor `near`. */
export interface WordPoint extends ShownWord {
  /** From -1 to 1. */
  x: number;
  /** From -1 to 1. */
  y: number;
  /** Of an error: the cosine of its vector and its correction's. */
  cosine?: number;
  /**
   * The map's words whose vectors are nearest to this one's, nearest first. Two numbers for each, which keeps a record
   * small: its index among the points, and the cosine in hundredths.
   */
  near?: number[];
}

/**
 * The 50 commonest errors that one word corrects, and those corrections. Where that leaves fewer than 50 words of a
 * kind, the commonest others of that kind fill it up.
 */
export function shownWords(documents: readonly LabelledDocument[], convention: Convention): ShownWord[] {
  const pairs = pairsOf(documents).filter(([token]) => !isPlaceholder(token, convention));
  const read = pairs.map(([token, label]) => ({
    word: inputForm(token, convention),
    label: inputForm(label, convention),
    changed: isChange(token, label, convention.case),
  }));
  const ranked = (words: string[]): string[] => commonest(countOf(words)).map(([word]) => word);
  const changes = read.filter(({ changed }) => changed), changesOf = Map.groupBy(changes, ({ word }) => word);
  const wrong = ranked(changes.map(({ word }) => word));

  const errors = new Map<string, string | undefined>(), correct = new Set<string>();
  const isFree = (word: string): boolean => !errors.has(word) && !correct.has(word);
  for (const word of wrong) {
    if (errors.size === WORDS_OF_EACH_KIND) break;
    const correction = ranked(changesOf.get(word)!.map(({ label }) => label))[0]!;
    if (!isFree(word) || errors.has(correction) || !/^\S+$/.test(correction)) continue;
    errors.set(word, correction);
    correct.add(correction);
  }
  for (const word of wrong.filter(isFree).slice(0, WORDS_OF_EACH_KIND - errors.size)) {
    errors.set(word, undefined);
  }
  const right = ranked(read.filter(({ changed }) => !changed).map(({ word }) => word)).filter(isFree);
  return [
    ...[...correct, ...right].slice(0, WORDS_OF_EACH_KIND).map((word) => ({ word, erroneous: false })),
    ...[...errors].map(([word, correction]) => ({ word, erroneous: true, ...correction && { correction } })),
  ];
}

/** Each word's vector as it is now, averaged over its contexts in the documents. One that has none is read alone. */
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
  for (const [word, count] of seen) {
    if (count > 0) continue;
    chosen.push([word]);
    seen.set(word, 1);
  }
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

/** Places the words on a plane by t-SNE. That bends distances, so neighbours are found among the vectors themselves. */
export async function projectWords(
  words: readonly ShownWord[],
  vectors: readonly Float32Array[],
  seed: number,
): Promise<WordPoint[]> {
  const points = await tsne(vectors, { seed }), rounded = (value: number): number => Number(value.toFixed(3));
  return words.map((shown, i) => {
    const others = vectors.map((vector, j) =>
      [j, Math.round(100 * cosine(vectors[i]!, vector)) || 0] as const
    );
    const corrected = others[words.findIndex(({ word }) => word === shown.correction)];
    return {
      ...shown,
      x: rounded(points[i]![0]),
      y: rounded(points[i]![1]),
      ...corrected && { cosine: corrected[1] / 100 },
      near: others.filter(([j]) => j !== i).sort((a, b) => b[1] - a[1]).slice(0, NEIGHBOURS).flat(),
    };
  });
}
