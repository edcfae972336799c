/** Turns each place in a document into its candidates, and those into rows of features. */
import { type Convention, isPlaceholder } from "../../data/convention.ts";
import { extendHash } from "../../spelling/merges.ts";
import { type Page, pageOf, type Place, PLACE_FEATURES, placeOf } from "./context.ts";
import { type Entry, entryOf, type Option } from "./entries.ts";
import { CANDIDATE_FEATURES, type Families, TOKEN_FEATURES } from "./features.ts";
import { FIT_FEATURES, fitOptions } from "./fit.ts";
import { LONGEST_MERGE } from "./memory.ts";
import type { Proposer } from "./propose.ts";
import type { RowBuffer } from "./rows.ts";

/** The most spellings whose entries are kept. */
const CACHED_ENTRIES = 20_000, LONGEST_CACHED = 100;

/** One candidate for the tokens from some start up to `end`. */
export interface Choice {
  readonly option: Option;
  readonly end: number;
}

function chosen<Feature>(families: Families<Feature>, without: readonly string[]): [string, Feature][] {
  return Object.entries(families).flatMap(([family, features]) =>
    without.includes(family) ? [] : Object.entries(features)
  );
}

/** The score that the trees start from. By itself it acts as the lookup table, so little data does no harm. */
function priorOf({ text }: Option, { entry, start, end }: Place): number {
  const given = entry.labels?.get(text) ?? 0,
    share = (given + (text === entry.text ? 0.2 : 0.01)) / (entry.seen + 0.2);
  return Math.log(share) + (end - start > 1 && given > 0 ? 4 : 3);
}

function cache(entries: Map<string, Entry>, entry: Entry): Entry {
  if (entries.size >= CACHED_ENTRIES) entries.clear();
  if (entry.text.length <= LONGEST_CACHED) entries.set(entry.text, entry);
  return entry;
}

export class Reader {
  /** The name of each column of a row. */
  readonly names: readonly string[];
  readonly #entries = new Map<string, Entry>();
  readonly #runEntries = new Map<string, Entry>();
  readonly #ofToken;
  readonly #ofCandidate;
  readonly #ofPlace;
  readonly #ofFit;

  constructor(readonly known: Proposer, private readonly convention: Convention, without: readonly string[]) {
    const all = [
      this.#ofToken = chosen(TOKEN_FEATURES, without),
      this.#ofCandidate = chosen(CANDIDATE_FEATURES, without),
      this.#ofPlace = chosen(PLACE_FEATURES, without),
      this.#ofFit = chosen(FIT_FEATURES, without),
    ];
    this.names = ["prior", ...all.flatMap((features) => features.map(([name]) => name))];
  }

  page(tokens: readonly string[]): Page {
    return pageOf(tokens, tokens.map((token) => this.#entry(token.toLowerCase())));
  }

  /** The candidates that start at a token, the token itself first. If there are several, their rows are added. */
  choices(page: Page, start: number, rows: RowBuffer): Choice[] {
    const entry = page.entries[start]!, runs = this.#runs(page, start);
    if (entry.options.length === 1 && runs.length === 0) {
      return [{ option: entry.options[0]!, end: start + 1 }];
    }
    return [placeOf(page, start, start + 1, entry), ...runs].flatMap((place) => {
      this.#addRows(place, rows);
      return place.entry.options.map((option) => ({ option, end: place.end }));
    });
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
    const { entry } = place, { known } = this, fixed = entry.features ??= this.#fixedFeatures(entry);
    const width = fixed.length / entry.options.length, ofPlace = this.#ofPlace, ofFit = this.#ofFit;
    const shared = ofPlace.map(([, feature]) => feature(place));
    fitOptions(place, known).forEach((fitted, o) => {
      let at = rows.add();
      const { values } = rows;
      values[at++] = priorOf(fitted.option, place);
      for (let f = 0; f < width; f++) values[at++] = fixed[o * width + f]!;
      for (let f = 0; f < shared.length; f++) values[at++] = shared[f]!;
      for (let f = 0; f < ofFit.length; f++) values[at++] = ofFit[f]![1](fitted, entry);
    });
  }

  #fixedFeatures(entry: Entry): Float32Array {
    const { known } = this, ofCandidate = this.#ofCandidate;
    const shared = this.#ofToken.map(([, feature]) => feature(entry, known));
    const values = new Float32Array(entry.options.length * (shared.length + ofCandidate.length));
    let at = 0;
    for (const option of entry.options) {
      for (let f = 0; f < shared.length; f++) values[at++] = shared[f]!;
      for (let f = 0; f < ofCandidate.length; f++) values[at++] = ofCandidate[f]![1](option, entry, known);
    }
    return values;
  }
}
