/** The user's word lists and lists of pairs, by path. */
import { fileSource } from "./file_source.ts";
import { type Pair, pairsIn, termsIn } from "./list_formats.ts";

export type { Pair };

/** Reads a file with one term a line. */
export function readTerms(path: string, encoding?: string): Promise<string[]> {
  return termsIn(fileSource(path), encoding);
}

/** Reads a file of two columns, `from` and `to`. */
export function readPairs(path: string): Promise<Pair[]> {
  return pairsIn(fileSource(path));
}
