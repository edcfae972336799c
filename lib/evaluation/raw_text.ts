/** Measures a cleaner on raw text, which needs only each row's right form and no table of tokens. */
import { sum } from "../base/collections.ts";

const SIGNS: Record<string, string> = { "&": "and", "#": "number", "@": "at" };

/** A row before and after cleaning, and as it should be. */
export interface CleanedRow {
  /** As it was written. */
  raw: string;
  /** As the cleaner left it. */
  cleaned: string;
  /** As it should be. */
  right: string;
}

/** How much cleaning helped. Errors are counted in words. */
export interface ErrorsRemoved {
  /** How many rows were scored. */
  rows: number;
  /** The errors in the raw rows. */
  before: number;
  /** The errors in the cleaned rows. */
  after: number;
  /** 1 less `after` over `before`. With no errors before, 0 less the errors after. */
  removed: number;
  /** How many rows have more errors after than before. */
  worse: number;
}

/** The words that are compared: in lower case, with no punctuation, and with `&`, `#` and `@` spelt out. */
export function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(/[a-z0-9]+(?:['/][a-z0-9]+)*\/?|[&#@]/g) ?? []).map((word) =>
    word.length === 1 ? SIGNS[word] ?? word : word
  );
}

/** The fewest words to insert, delete or replace to turn one list into the other. */
export function wordDistance(a: readonly string[], b: readonly string[]): number {
  let start = 0, endA = a.length, endB = b.length;
  while (start < endA && start < endB && a[start] === b[start]) start++;
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) endA--, endB--;
  const row = Uint32Array.from({ length: endB - start + 1 }, (_, j) => j);
  for (let i = start; i < endA; i++) {
    let diagonal = row[0]!++;
    for (let j = 1; j < row.length; j++) {
      const above = row[j]!;
      row[j] = Math.min(above + 1, row[j - 1]! + 1, diagonal + +(a[i] !== b[start + j - 1]));
      diagonal = above;
    }
  }
  return row.at(-1)!;
}

/** A text's errors: its distance in words from its right form. */
export function errorsIn(text: string, right: string): number {
  return wordDistance(wordsOf(text), wordsOf(right));
}

/** The share of the rows' errors that cleaning removed, and how many rows it made worse. */
export function errorsRemoved(rows: readonly CleanedRow[]): ErrorsRemoved {
  const each = rows.map(({ raw, cleaned, right }) =>
    [errorsIn(raw, right), errorsIn(cleaned, right)] as const
  );
  const before = sum(each.map(([errors]) => errors)), after = sum(each.map(([, errors]) => errors));
  const worse = each.filter(([was, is]) => is > was).length;
  return { rows: rows.length, before, after, removed: (before - after) / Math.max(before, 1), worse };
}
