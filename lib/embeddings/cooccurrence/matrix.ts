/** Section 3.1.2: a word's vector has one number for each training document. */
import { countOf, Vocabulary } from "../../base/collections.ts";
import type { Words } from "../embedding.ts";

/** The ways to weigh a word's occurrences in a document. */
export const WEIGHTINGS = ["onehot", "cumulative", "tfidf"] as const;
/** One of `WEIGHTINGS`. */
export type Weighting = typeof WEIGHTINGS[number];

/** A matrix that holds only the numbers that are not 0. Row `i`'s lie from `starts[i]` up to `starts[i + 1]`. */
export interface SparseMatrix {
  /** How many columns it has. */
  width: number;
  /** Where each row begins in `columns` and `values`, and where the last one ends. */
  starts: Int32Array;
  /** The column of each number. */
  columns: Int32Array;
  /** The numbers, row after row. */
  values: Float32Array;
}

/** One row for each word, in order of first occurrence, and one column for each document. */
export interface Cooccurrence extends SparseMatrix {
  /** The word of each row. */
  words: string[];
}

/**
 * Whether (`onehot`) or how often (`cumulative`) each word occurs in each document. `tfidf` is as scikit-learn has it:
 * the count times `1 + ln((1 + documents) / (1 + documents with the word))`, with each column scaled to length 1.
 *
 * ```ts
 * console.log(cooccurrenceMatrix([["ee", "fell"], ["ee", "cut", "ee"]], "cumulative").values); // 1 2 1 1
 * ```
 */
export function cooccurrenceMatrix(documents: readonly Words[], weighting: Weighting): Cooccurrence {
  const counts = documents.map((words) => countOf(words));
  const spread = countOf(counts.flatMap((ofDocument) => [...ofDocument.keys()]));
  const vocabulary = new Vocabulary(spread.keys()), starts = new Int32Array(vocabulary.size + 1);
  vocabulary.items.forEach((word, i) => starts[i + 1] = starts[i]! + spread.get(word)!);

  const weightOf = {
    onehot: (): number => 1,
    cumulative: (count: number): number => count,
    tfidf: (count: number, word: string): number =>
      count * (1 + Math.log((1 + documents.length) / (1 + spread.get(word)!))),
  }[weighting];
  const columns = new Int32Array(starts.at(-1)!),
    values = new Float32Array(columns.length),
    next = starts.slice();
  counts.forEach((ofDocument, column) => {
    const weights = Array.from(ofDocument, ([word, count]) => ({ word, weight: weightOf(count, word) }));
    const length = weighting === "tfidf"
      ? Math.sqrt(weights.reduce((sum, { weight }) => sum + weight ** 2, 0))
      : 1;
    for (const { word, weight } of weights) {
      const at = next[vocabulary.idOf(word)!]!++;
      columns[at] = column;
      values[at] = weight / length;
    }
  });
  return { words: vocabulary.items, width: documents.length, starts, columns, values };
}

/** A word's row with its zeros written out. That of a word in no document is all zeros. */
export function cooccurrenceRow(
  { words, width, starts, columns, values }: Cooccurrence,
  word: string,
): Float32Array {
  const row = new Float32Array(width), i = words.indexOf(word);
  if (i >= 0) { for (let at = starts[i]!; at < starts[i + 1]!; at++) row[columns[at]!] = values[at]!; }
  return row;
}
