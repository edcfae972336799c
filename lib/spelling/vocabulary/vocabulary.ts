/** Right words, names, acronyms and words of other languages. `data/vocabulary/README.md` has the sources. */
import { type ArchiveKind, decodeArchive } from "../../base/archive_format.ts";
import type { Ngrams } from "../../learn/ngrams.ts";
import { GeneralNgrams, type StoredCounts } from "./general.ts";
import { Listing, type StoredWords, UNLISTED, WordTable } from "./word_table.ts";

/** Every argument is in lower case. A size is SCOWL's: 10 for the commonest, 95 for the rarest, 100 if unlisted. */
export interface Vocabulary {
  /** Its size as an ordinary word or contraction, in any dialect. Possessives are not listed. */
  wordSize(word: string): number;
  /** Its size as a name with a capital: a person, place or brand. */
  nameSize(word: string): number;
  /** Its size as an acronym in capitals, or as a listed abbreviation. */
  acronymSize(word: string): number;
  /** Whether it is a word of another language in the Latin alphabet. A common one may be English too: `pie`, `die`. */
  isForeign(word: string): boolean;
  /** The languages of which it is one of the commonest words, as one bit for each; 0 for most words. */
  languagesOf(word: string): number;
  /** Counts of words and pairs in general English. The edge of a text has none. */
  readonly general: Ngrams;
}

export interface StoredVocabulary {
  words: StoredWords;
  languages: Map<string, number>;
  counts: StoredCounts;
}

export const VOCABULARY_KIND: ArchiveKind = { name: "vocabulary", format: 1 };

function vocabularyOf({ words, languages, counts }: StoredVocabulary): Vocabulary {
  const table = new WordTable(words);
  let general: Ngrams | undefined;
  return {
    wordSize: (word) => table.sizeOf(word, Listing.word),
    nameSize: (word) => table.sizeOf(word, Listing.name),
    acronymSize: (word) => table.sizeOf(word, Listing.acronym),
    isForeign: (word) => table.sizeOf(word, Listing.foreign) < UNLISTED,
    languagesOf: (word) => languages.get(word) ?? 0,
    get general(): Ngrams {
      return general ??= new GeneralNgrams(counts);
    },
  };
}

async function load(): Promise<Vocabulary> {
  const stored = await import("#vocabulary", { with: { type: "json" } });
  const characters = atob(stored.default.base64), bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return vocabularyOf(decodeArchive<StoredVocabulary>("the vocabulary", bytes, VOCABULARY_KIND));
}

let loading: Promise<Vocabulary> | undefined, loaded: Vocabulary | undefined;

/** The vocabulary, which is loaded once. */
export function loadVocabulary(): Promise<Vocabulary> {
  return loading ??= load().then((vocabulary) => loaded = vocabulary);
}

/** The vocabulary, if it has been loaded. */
export function loadedVocabulary(): Vocabulary | undefined {
  return loaded;
}
