import { range, Vocabulary } from "../../base/collections.ts";
import { addRow, type PackedRows } from "./packed_rows.ts";
import { bucketsOf, type Subwords } from "./subwords.ts";

/** A table of vectors as plain data. */
export interface StoredTable {
  /** In the order of the rows. */
  words: string[];
  /** One vector for each word. */
  rows: PackedRows;
  /** FastText's n-gram vectors: a row for each of the buckets that are `used`. */
  subwords?: Subwords & { used: Int32Array; rows: PackedRows };
}

/** A word near another, with the cosine of the angle between their vectors. */
export interface Neighbour {
  /** The word that is near. */
  word: string;
  /** From -1 to 1. */
  similarity: number;
}

/** The sum of the products of two vectors' numbers. */
export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let j = 0; j < a.length; j++) total += a[j]! * b[j]!;
  return total;
}

/** The cosine of the angle between two vectors; 0 if either is all zeros. */
export function cosine(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
}

/** Words and their vectors, as they were trained or read. */
export class VectorTable {
  /** In the order of the rows. */
  readonly words: readonly string[];
  /** How many numbers a vector has. */
  readonly width: number;
  readonly #vocabulary: Vocabulary;
  readonly #bucketRows: Map<number, number>;
  #lengths?: number[];

  /** Opens a table from its plain data. */
  constructor(readonly stored: StoredTable) {
    this.words = stored.words;
    this.width = stored.rows.width;
    this.#vocabulary = new Vocabulary(stored.words);
    this.#bucketRows = new Map(Array.from(stored.subwords?.used ?? [], (bucket, row) => [bucket, row]));
  }

  /** Whether the word, or else its lower-case form, has a vector of its own. */
  has(word: string): boolean {
    return this.#idOf(word) !== undefined;
  }

  /** The word's own vector; failing that, the mean of its n-grams' where the table has those; or else zeros. */
  vectorOf(word: string): Float32Array {
    const { rows, subwords } = this.stored, vector = new Float32Array(this.width), id = this.#idOf(word);
    if (id !== undefined) addRow(vector, rows, id);
    if (id !== undefined || !subwords) return vector;
    const buckets = bucketsOf(word, subwords);
    for (const bucket of buckets) {
      const row = this.#bucketRows.get(bucket);
      if (row !== undefined) addRow(vector, subwords.rows, row, 1 / buckets.length);
    }
    return vector;
  }

  /** The other words whose vectors point most nearly the same way, nearest first. A word with no vector has none. */
  neighbours(word: string, count = 10): Neighbour[] {
    const vector = this.vectorOf(word), length = Math.sqrt(dot(vector, vector)), own = this.#idOf(word);
    if (length === 0) return [];
    const ids = range(this.words.length);
    const codesOf = (id: number): Int8Array =>
      this.stored.rows.codes.subarray(id * this.width, (id + 1) * this.width);
    const lengths = this.#lengths ??= ids.map((id) => Math.sqrt(dot(codesOf(id), codesOf(id))) || 1);
    return ids.filter((id) => id !== own)
      .map((id) => ({
        word: this.words[id]!,
        similarity: dot(vector, codesOf(id)) / (length * lengths[id]!),
      }))
      .sort((a, b) => b.similarity - a.similarity).slice(0, count);
  }

  #idOf(word: string): number | undefined {
    return this.#vocabulary.idOf(word) ?? this.#vocabulary.idOf(word.toLowerCase());
  }
}
