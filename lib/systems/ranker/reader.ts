/** Turns each place in a document into its candidates, and those into rows of features. */
import { mapped } from "../../base/mapped.ts";
import { type Convention, isPlaceholder } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import type { Feature } from "../../learn/features.ts";
import { extendHash } from "../../spelling/merges.ts";
import { type Columns, columnsOf } from "./columns.ts";
import { type Page, pageOf, type Place, placeOf } from "./context.ts";
import { type Entry, entryOf, type Option } from "./entries.ts";
import { fitOptions } from "./fit.ts";
import { LONGEST_MERGE } from "./memory.ts";
import type { Proposer } from "./propose.ts";
import type { RowBuffer } from "./rows.ts";

/** The most spellings whose entries are kept. */
const CACHED_ENTRIES = 20_000, LONGEST_CACHED = 100;
const BATCH_TOKENS = 10_000;

/** One candidate for the tokens from some start up to `end`. */
export interface Choice {
  readonly option: Option;
  readonly end: number;
}

function cache(entries: Map<string, Entry>, entry: Entry): Entry {
  if (entries.size >= CACHED_ENTRIES) entries.clear();
  if (entry.text.length <= LONGEST_CACHED) entries.set(entry.text, entry);
  return entry;
}

export class Reader {
  readonly #entries = new Map<string, Entry>();
  readonly #runEntries = new Map<string, Entry>();
  readonly #columns: Columns;

  /** A row has a column for each of `features`, in their order. */
  constructor(
    readonly known: Proposer,
    private readonly convention: Convention,
    readonly features: readonly Feature[],
  ) {
    this.#columns = columnsOf(features);
  }

  page(tokens: readonly string[]): Page {
    return pageOf(tokens, mapped(tokens, (token) => this.#entry(token.toLowerCase())));
  }

  /** A page for each document. Doing each step for many tokens in turn keeps its tables in the processor's cache. */
  *pages(documents: readonly Document[]): Generator<Page> {
    for (let next = 0; next < documents.length;) {
      const pages: Page[] = [];
      for (let size = 0; next < documents.length && size < BATCH_TOKENS; next++) {
        size += documents[next]!.tokens.length;
        pages.push(this.page(documents[next]!.tokens));
      }
      for (const { entries } of pages) {
        for (const entry of entries) {
          if (entry.options.length > 1) entry.rows ??= this.#rowsOutOfContext(entry);
        }
      }
      yield* pages;
    }
  }

  /** The candidates that start at a token, the token itself first. If there are several, their rows are added. */
  choices(page: Page, start: number, rows: RowBuffer): Choice[] {
    const entry = page.entries[start]!, runs = this.#runs(page, start);
    if (entry.options.length === 1 && runs.length === 0) {
      return [{ option: entry.options[0]!, end: start + 1 }];
    }
    const choices: Choice[] = [];
    for (const place of [placeOf(page, start, start + 1, entry), ...runs]) {
      this.#addRows(place, rows);
      for (const option of place.entry.options) choices.push({ option, end: place.end });
    }
    return choices;
  }

  /** The runs of tokens from `start` that may merge. Each begins and ends with a letter or digit. */
  #runs(page: Page, start: number): Place[] {
    const { entries } = page, places: Place[] = [];
    const first = entries[start]!;
    if (first.bare === "" || first.isPlaceholder) return places;
    let hash = extendHash(first.bare);
    for (let end = start + 2; end <= Math.min(start + LONGEST_MERGE, entries.length); end++) {
      const { bare, isPlaceholder } = entries[end - 1]!;
      if (isPlaceholder) break;
      hash = extendHash(bare, hash);
      if (bare === "" || !this.known.merges.mayHave(hash)) continue;
      const run = entries.slice(start, end).map(({ text }) => text).join(" ");
      const entry = this.#runEntries.get(run) ??
        cache(this.#runEntries, entryOf(run, this.known.forRun(run), this.known));
      if (entry.options.length > 0) places.push(placeOf(page, start, end, entry));
    }
    return places;
  }

  #entry(token: string): Entry {
    const cached = this.#entries.get(token);
    if (cached) return cached;
    // A slice of a string keeps the whole alive, and the whole may be a large part of a file: so this is a copy.
    const text = ` ${token}`.slice(1), { known } = this;
    return cache(
      this.#entries,
      entryOf(text, isPlaceholder(text, this.convention) ? undefined : known.forToken(text), known),
    );
  }

  #addRows(place: Place, rows: RowBuffer): void {
    const { entry } = place, { prior, ofPlace, ofFit } = this.#columns, { width } = rows;
    const fixed = entry.rows ??= this.#rowsOutOfContext(entry);
    const first = rows.count * width;
    for (let o = 0; o < entry.options.length; o++) rows.add();
    const { values } = rows;
    values.set(fixed, first);
    for (const { column, compute } of ofPlace) {
      const value = compute(place);
      for (let at = first; at < first + fixed.length; at += width) values[at + column] = value;
    }
    fitOptions(place, this.known).forEach((fitted, o) => {
      const at = first + o * width;
      for (const { column, compute } of prior) values[at + column] = compute(fitted.option, place);
      for (const { column, compute } of ofFit) values[at + column] = compute(fitted, entry);
    });
  }

  /** A row for each of the entry's options, with only the features that need no context filled in. */
  #rowsOutOfContext(entry: Entry): Float32Array {
    const { known } = this, { ofToken, ofCandidate } = this.#columns, width = this.features.length;
    const values = new Float32Array(entry.options.length * width);
    for (const { column, compute } of ofToken) values[column] = compute(entry, known);
    entry.options.forEach((option, o) => {
      if (o > 0) values.copyWithin(o * width, 0, width);
      for (const { column, compute } of ofCandidate) {
        values[o * width + column] = compute(option, entry, known);
      }
    });
    return values;
  }
}
