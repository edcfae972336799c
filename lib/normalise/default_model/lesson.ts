/** What a file says about itself: its fields, the counts of its words and pairs, and how it uses each doubtful word. */
import { countOf, sum } from "../../base/collections.ts";
import { NgramCounter, Ngrams } from "../../learn/ngrams.ts";
import { isPlain } from "../../spelling/keys.ts";
import { linesOf } from "../lines.ts";
import { fileFields } from "./field_weights.ts";
import { type Manner, mannerOf } from "./manner.ts";
import { Row } from "./row.ts";
import { Capitals } from "./scan.ts";
import { WordFinder } from "./word_finder.ts";
import { Kind, LISTED_SIZE, type Word, type Words } from "./words.ts";

/** Reading stops at this many distinct spellings, far more than real text has. */
const MOST_SPELLINGS = 80_000;
/** How many of a word's places are kept. */
const PLACES = 12;
/** So many words make a long file. */
const LONG = 30_000;

/** How a file uses one word. */
export interface Usage {
  /** The neighbours at its first few places: before, after, before, after... */
  neighbours: Word[];
  /** How often it stands in mid-sentence in a line of mixed case, and how often with a capital there. */
  inside: number;
  capitalised: number;
  beforeNumber: number;
  stopped: number;
  /** Whether it is ever written with small letters. */
  isSmall: boolean;
}

/** The length that far more texts have than have the next five, if there is one. */
function widthOf(texts: readonly string[]): number {
  const counts = countOf(texts.map(({ length }) => length));
  const piles = [...counts].filter(([length, count]) =>
    length >= 20 && count > 3 + texts.length / 40 &&
    count > 2 * sum([1, 2, 3, 4, 5].map((more) => counts.get(length + more) ?? 0))
  );
  return Math.min(...piles.map(([length]) => length));
}

export class Lesson {
  readonly counts: Ngrams;
  /** For each field, how much the file is of it, from 0 to 1. */
  readonly fields: Float32Array;
  readonly manner: Manner;
  /** Whether it is so long that a word which it lacks is seldom the one that was meant. */
  readonly isLong: boolean;
  readonly usages = new Map<Word, Usage>();
  /** The file's right words, and the other words that it uses often. */
  readonly finder: WordFinder;
  /** The length at which the file's rows were cut off, as an export with a fixed width does; otherwise Infinity. */
  readonly width: number;

  constructor(texts: readonly string[], words: Words) {
    const counter = new NgramCounter();
    const idOf = (word: Word): number =>
      word.inFile < 0 ? word.inFile = counter.idOf(word.text) : word.inFile;
    words.hold();
    for (const text of texts) {
      if (words.met > MOST_SPELLINGS) break;
      for (const line of linesOf(text)) {
        const row = new Row(line.text, words);
        counter.addBy(row.words, idOf);
        for (let i = 0; i < row.words.length; i++) if (row.words[i]!.isDoubted) this.#note(row, i);
      }
    }
    words.keep();
    const counts = this.counts = new Ngrams(counter.table()), all = counts.table.words.map(words.of);
    all.forEach((word, id) => word.inFile = id);
    this.fields = fileFields(words.knowledge, all, (word) => counts.count(word.inFile));
    this.manner = mannerOf(all, (word) => this.count(word));
    this.isLong = this.manner.length > LONG;
    const right = all.filter((word) =>
      word.text.length > 3 && isPlain(word.text) &&
      (word.size <= LISTED_SIZE || counts.count(word.inFile) > 2)
    );
    this.finder = new WordFinder(
      right.map(({ text }) => text),
      right.filter((word) => this.count(word) > 1).length,
    );
    this.width = widthOf(texts);
  }

  count(word: Word): number {
    return this.counts.count(word.inFile);
  }

  /** How often the file has a word that is given by its letters. */
  countOf(text: string): number {
    return this.counts.count(this.counts.idOf(text));
  }

  #note(row: Row, i: number): void {
    const word = row.wordAt(i);
    let usage = this.usages.get(word);
    if (!usage) {
      usage = {
        neighbours: [],
        inside: 0,
        capitalised: 0,
        beforeNumber: 0,
        stopped: 0,
        isSmall: false,
      };
      this.usages.set(word, usage);
    }
    const before = row.wordAt(row.before(i)), after = row.wordAt(row.after(i));
    if (usage.neighbours.length < 2 * PLACES) usage.neighbours.push(before, after);
    if (after.kind === Kind.number) usage.beforeNumber++;
    if (row.isStopped(i)) usage.stopped++;
    usage.isSmall ||= row.endsSmall(i);
    if (!row.isMixedCase || row.opens(i)) return;
    usage.inside++;
    if (row.capitals(i) !== Capitals.none) usage.capitalised++;
  }
}
