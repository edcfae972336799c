/** One record for each distinct word, so that it is looked up in the lists and counts only once. */
import { EDGE, UNSEEN } from "../../learn/ngrams.ts";
import { isPlain } from "../../spelling/keys.ts";
import { UNLISTED } from "../../spelling/vocabulary/word_table.ts";
import { AS_WRITTEN, type Sense } from "./fields.ts";
import { type Knowledge, NO_ENTRY } from "./knowledge.ts";
import { CODE, NUMBER, type Pieces, Scanner } from "./scan.ts";

/** Words that a file has not shown are forgotten past this many, so that memory does not grow with the text. */
const MOST_REMEMBERED = 30_000;
/** A word that some field's list calls typical counts as one of this size. */
const TYPICAL = 50;
/** Words up to this size class are not doubted, unless a list has them as short forms. */
export const SURE_SIZE = 40;
/** Words up to this size class count as right, though rare. */
export const LISTED_SIZE = 70;

/** What a piece is. The trees read these numbers. */
export const Kind = { edge: 0, number: 1, code: 2, hyphen: 3, slash: 4, stop: 5, mark: 6, word: 7 } as const;
const KINDS = new Map<string, number>([
  ["", Kind.edge],
  [NUMBER, Kind.number],
  [CODE, Kind.code],
  ["-", Kind.hyphen],
  ["/", Kind.slash],
  [".", Kind.stop],
]);

export class Word {
  /** One of {@link Kind}. */
  readonly kind: number;
  /** Whether it is only the letters a to z, with or without an apostrophe. */
  readonly isLetters: boolean;
  readonly isMark: boolean;
  /** Its size class in the vocabulary, from 10 for the commonest to 100 for one that is not there. */
  readonly size: number;
  /** Whether it is a word that no dictionary has. */
  readonly isUnknown: boolean;
  /** Whether it is in everyday use, and not a listed curiosity that is more often a piece of a word. */
  readonly isWhole: boolean;
  readonly senses: readonly Sense[] | undefined;
  /** The sense in which it is right as it stands, if a list has one. */
  readonly kept: Sense | undefined;
  /** Whether it is no everyday word, and some field's list says that it is short for something. */
  readonly isShorthand: boolean;
  /** Whether it can have any candidate. Most words can't, and this is all that is asked of them. */
  readonly isDoubted: boolean;
  /** Whether a listed form of several pieces starts with it. */
  readonly begins: boolean;
  /** Whether a listed form of two words, such as `y o`, ends with it. */
  readonly ends: boolean;
  /** The fields that it is a sign of. */
  readonly fields: readonly number[] | undefined;
  /** Its ids in the counts of general English, of accident reports and of the user's file. */
  readonly inGeneral: number;
  readonly inReports: number;
  inFile: number = UNSEEN;
  /** The bits of `Cue` for wherever some sense has it as a cue. */
  readonly cues: number;

  constructor(readonly text: string, private readonly knowledge: Knowledge) {
    const { vocabulary, lists, reports, entries } = knowledge, entry = entries.get(text) ?? NO_ENTRY;
    const isPossessive = text.endsWith("'s"), stem = isPossessive ? text.slice(0, -2) : text;
    this.isLetters = isPlain(text) || isPlain(text.replace("'", ""));
    this.isMark = text.length === 1 && !this.isLetters && !/[\p{L}\p{N}_]/u.test(text);
    this.kind = this.isLetters ? Kind.word : KINDS.get(text) ?? (this.isMark ? Kind.mark : Kind.word);
    const size = vocabulary.wordSize(stem);
    this.size = size > TYPICAL && lists.typical.has(stem) ? TYPICAL : size;
    this.isUnknown = this.size > LISTED_SIZE && text.length > 1 &&
      (this.isLetters || /^\p{L}[\p{L}\p{M}'/-]+$/u.test(text));
    this.isWhole = this.isLetters &&
      (text.length === 1
        ? text === "a" || text === "i"
        : this.size <= (text.length === 2 ? 10 : text.length === 3 ? 35 : LISTED_SIZE));
    this.senses = entry.senses;
    this.kept = entry.senses?.find(({ long }) => long === AS_WRITTEN);
    const isShort = (entry.senses?.length ?? 0) > (this.kept ? 1 : 0);
    this.isShorthand = isShort && !this.isWhole && text.length > 1;
    this.isDoubted = isShort || this.isLetters && this.size > SURE_SIZE ||
      isPossessive && lists.senses.has(stem);
    this.begins = entry.begins;
    this.ends = entry.ends;
    this.fields = entry.fields;
    this.cues = entry.cues;
    this.inGeneral = text === "" ? UNSEEN : vocabulary.general.idOf(text);
    this.inReports = reports.idOf(text);
    if (text === "") this.inFile = EDGE;
  }

  /** Whether the vocabulary has it as a name, with a capital. */
  get isName(): boolean {
    return this.knowledge.vocabulary.nameSize(this.text.replace(/'s$/, "")) < UNLISTED;
  }
}

export class Words {
  /** The start or the end of a line. */
  readonly edge: Word;
  readonly #scanner: Scanner<Word>;
  #kept = new Map<string, Word>();
  #recent = new Map<string, Word>();
  #limit = MOST_REMEMBERED;

  constructor(readonly knowledge: Knowledge) {
    this.edge = this.of("");
    this.#scanner = new Scanner((written) => this.of(written.toLowerCase()));
    this.keep();
  }

  /** The record of a word in lower case. */
  readonly of = (text: string): Word => {
    let word = this.#kept.get(text) ?? this.#recent.get(text);
    if (word) return word;
    if (text.includes("’")) return this.of(text.replaceAll("’", "'"));
    if (this.#recent.size >= this.#limit) this.#recent.clear();
    // A long slice would keep the whole text that it was cut from in memory, so it is copied.
    word = new Word(text.length > 12 ? [...text].join("") : text, this.knowledge);
    this.#recent.set(word.text, word);
    return word;
  };

  /** How many spellings have been met since the last {@link keep}. */
  get met(): number {
    return this.#recent.size;
  }

  /** Forgets nothing until the next {@link keep}. */
  hold(): void {
    this.#limit = Infinity;
  }

  /** Keeps the words that have been met for good. */
  keep(): void {
    for (const [written, word] of this.#kept) this.#recent.set(written, word);
    [this.#kept, this.#recent, this.#limit] = [this.#recent, new Map(), MOST_REMEMBERED];
  }

  /** The pieces of a line. A listed form with marks or digits in it, such as `l/h`, is one piece. */
  piecesOf(line: string): Pieces<Word> {
    const pieces = this.#scanner.scan(line), { words, starts, ends } = pieces, { entries } = this.knowledge;
    let kept = 0;
    for (let i = 0; i < words.length; i++, kept++) {
      const start = starts[i]!, word = words[i]!;
      if (kept < i) starts[kept] = start, words[kept] = word, ends[kept] = ends[i]!;
      if (!word.begins) continue;
      for (let last = i + 1; last < words.length && starts[last] === ends[last - 1]; last++) {
        const text = line.slice(start, ends[last]).toLowerCase(), entry = entries.get(text);
        if (entry?.senses) words[kept] = this.of(text), ends[kept] = ends[last]!, i = last;
        if (!entry?.begins) break;
      }
    }
    if (kept < words.length) words.length = starts.length = ends.length = kept;
    return pieces;
  }
}
