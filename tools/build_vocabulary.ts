/** Builds the vocabulary: `deno run -A tools/build_vocabulary.ts SCOWL SYMSPELL BERT`. See data/vocabulary/README.md. */
import { join } from "node:path";
import { encodeArchive } from "../lib/base/archive_format.ts";
import { writeAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { packCount, type StoredCounts } from "../lib/spelling/vocabulary/general.ts";
import { type StoredVocabulary, VOCABULARY_KIND } from "../lib/spelling/vocabulary/vocabulary.ts";
import { Listing, storeWords, UNLISTED } from "../lib/spelling/vocabulary/word_table.ts";

if (Deno.args.length !== 3) throw new Error("Name three folders, as data/vocabulary/README.md says.");
const [scowl, symspell, bert] = Deno.args as [string, string, string];

const linesOf = (...path: string[]): string[] => Deno.readTextFileSync(join(...path)).trim().split(/\r?\n/);
const filesOf = (folder: string): string[] => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
const unaccented = (word: string): string => word.normalize("NFD").replace(/\p{M}/gu, "");

const listings = new Map(Object.values(Listing).map((listing) => [listing, new Map<string, number>()]));
const sizeOf = (word: string, listing: Listing): number => listings.get(listing)!.get(word) ?? UNLISTED;

/** Lists a word in lower case, both with its accents and without. */
function list(word: string, listing: Listing, size: number): void {
  for (const form of [word.toLowerCase(), unaccented(word).toLowerCase()]) {
    if (size < sizeOf(form, listing)) listings.get(listing)!.set(form, size);
  }
}

function listingOf(word: string): Listing {
  if (/^\p{Lu}{2,}s?$/u.test(word)) return Listing.acronym;
  return /\p{Lu}/u.test(word) && !/^I('|$)/.test(word) ? Listing.name : Listing.word;
}

function addScowl(): void {
  for (const file of filesOf(scowl)) {
    const [, kind, size] = /-(words|upper|proper-names|abbreviations|contractions)\.(\d+)$/.exec(file) ?? [];
    for (const word of kind ? linesOf(scowl, file) : []) {
      if (word.endsWith("'s") && kind !== "contractions") continue;
      list(word, kind === "abbreviations" ? Listing.acronym : listingOf(word), Number(size));
    }
  }
  for (const stem of "it he she that there here what who where how let".split(" ")) {
    list(`${stem}'s`, Listing.word, 10);
  }
}

/** As `dont`, which is French too. */
const isContraction = (word: string): boolean =>
  sizeOf(word.replace(/(?=(t|s|re|ve|ll)$)/, "'"), Listing.word) <= 50;

/** These vocabularies hold the starts of words too. What starts an English word or name is left out. */
function addBert(): void {
  const starts = new Set<string>();
  for (const [word, size] of [...listings.get(Listing.word)!, ...listings.get(Listing.name)!]) {
    for (let end = 1; size <= 50 && end < word.length; end++) starts.add(word.slice(0, end));
  }
  for (const [model, size] of [["bert-base-cased", 60], ["bert-base-multilingual-cased", 80]] as const) {
    for (const piece of linesOf(bert, `${model}.txt`)) {
      const word = piece.toLowerCase(), listing = listingOf(piece), english = sizeOf(word, Listing.word);
      if (!/^\p{Script=Latin}{2,}$/u.test(piece) || english <= 50) continue;
      if (listing === Listing.acronym) list(word, listing, size);
      else if (word.length < 4 || starts.has(unaccented(word))) continue;
      else if (listing === Listing.name) list(word, listing, size);
      else if (size === 80 && !isContraction(word) && sizeOf(unaccented(word), Listing.word) > 70) {
        list(word, Listing.foreign, size);
      }
    }
  }
}

/** Each file is one language's. Its first paragraph has the commonest words. */
function addLanguages(): Map<string, number> {
  const folder = projectPath("data/vocabulary/languages"), languages = new Map<string, number>();
  filesOf(folder).forEach((file, place) => {
    Deno.readTextFileSync(join(folder, file)).split("\n\n").forEach((paragraph, i) => {
      for (const word of paragraph.trim().split(/\s+/)) {
        list(word, Listing.foreign, 10);
        for (const form of i === 0 ? [word, unaccented(word)] : []) {
          languages.set(form, (languages.get(form) ?? 0) | 1 << place);
        }
      }
    });
  });
  return languages;
}

/** The file of pairs has 64 times the counts that go with the file of words. Both are brought down to thousands. */
function generalCounts(): StoredCounts {
  const rows = linesOf(symspell, "frequency_dictionary_en_82_765.txt").map((line) => line.split(" "))
    .map(([word, count]) => ({ word: word!, count: Number(count) / 1000, next: new Map<number, number>() }))
    .sort((a, b) => b.count - a.count);
  rows.unshift({ word: "", count: 0, next: new Map() });
  const ids = new Map(rows.map(({ word }, id) => [word, id]));
  for (const line of linesOf(symspell, "frequency_bigramdictionary_en_243_342.txt")) {
    const [first, second, count] = line.split(" "), row = rows[ids.get(first!) ?? -1], id = ids.get(second!);
    if (row && id && id < 0x10000) row.next.set(id, Math.min(Number(count) / 64_000, row.count));
  }
  const pairs = rows.flatMap(({ next }) => [...next].sort(([a], [b]) => a - b));
  return {
    words: rows.map(({ word }) => word).join("\n"),
    counts: Uint8Array.from(rows, ({ count }) => packCount(count)),
    rowSizes: Uint16Array.from(rows, ({ next }) => next.size),
    ids: Uint16Array.from(pairs, ([id]) => id),
    pairCounts: Uint8Array.from(pairs, ([, count]) => packCount(count)),
  };
}

addScowl();
addBert();
const languages = addLanguages();
const stored: StoredVocabulary = { words: storeWords(listings), languages, counts: generalCounts() };
const base64 = encodeArchive(VOCABULARY_KIND, stored).toBase64();
await writeAtomically(projectPath("data/vocabulary/vocabulary.json"), `${JSON.stringify({ base64 })}\n`);
for (const [name, listing] of Object.entries(Listing)) console.log(`${name}: ${listings.get(listing)!.size}`);
console.log(`counted: ${stored.counts.counts.length - 1} words and ${stored.counts.ids.length} pairs`);
