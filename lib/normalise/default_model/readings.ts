/** The first step of a choice: trees that see only the word and its file score its candidates, once for each word. */
import { type Forest, forestSum } from "../../learn/forest.ts";
import { fieldOf, isMinor, rowFields, supportOf } from "./field_weights.ts";
import type { Knowledge } from "./knowledge.ts";
import { Lesson } from "./lesson.ts";
import type { Candidate } from "./candidate.ts";
import { Proposer } from "./propose.ts";
import type { Row } from "./row.ts";
import { countIn, type Evidence, isShown, wordFeatures } from "./word_features.ts";
import { type Word, Words } from "./words.ts";

/** A candidate, with what the first trees make of it. */
export interface Reading {
  candidate: Candidate;
  features: number[];
  /** Its log-odds against leaving the word alone. */
  score: number;
  /** Whether the lists themselves say that in this field the word is more often right as it stands. */
  isMinor: boolean;
}

/** Below this score a reading is dropped, unless a cue beside the word speaks for it. */
export const UNLIKELY = -3.5;
/** The readings of so many words are remembered. With no file each field has its own, and fewer. */
const REMEMBERED = 40_000;
/** A field of more than this weight counts as the text's own. */
const OWN_FIELD = 0.4;
const FEW = 5;
/** A file of no more words than this says no more of its field than a row does. */
const ONE_ROW = 50;
export const NONE: readonly Reading[] = [];

/** The readings of words in text of given fields. */
export class Readings {
  readonly #known = new Map<Word, readonly Reading[]>();
  readonly #spaced = new Map<Word, readonly Reading[]>();

  constructor(
    readonly reader: Reader,
    private readonly fields: Float32Array,
  ) {}

  /** The length at which rows were cut off, if they were. */
  get width(): number | undefined {
    return this.reader.lesson?.width;
  }

  /** Likeliest first. */
  of(word: Word): readonly Reading[] {
    if (!word.isDoubted) return NONE;
    return this.#known.get(word) ?? this.#scored(word, this.reader.proposer.candidates(word), this.#known);
  }

  /** The readings of two neighbours together. */
  ofPair(left: Word, right: Word): readonly Reading[] {
    const { proposer, words } = this.reader, candidates = proposer.merges(left, right);
    if (!candidates) return NONE;
    const pair = words.of(`${left.text} ${right.text}`);
    return this.#known.get(pair) ?? this.#scored(pair, candidates, this.#known);
  }

  /** The reading of a word or a mark as lacking only a space. */
  ofSpaced(word: Word): readonly Reading[] {
    return this.#spaced.get(word) ?? this.#scored(word, [this.reader.proposer.spaced(word)], this.#spaced);
  }

  /** Whether the file has a word more than a few times. */
  isFrequent(word: Word): boolean {
    return (this.reader.lesson?.count(word) ?? 0) > FEW;
  }

  #scored(word: Word, candidates: Candidate[], memory: Map<Word, readonly Reading[]>): readonly Reading[] {
    const { trees, lesson } = this.reader, { fields } = this, found: Reading[] = [];
    // A sign is right as it stands, except in the fields that spell it out.
    if (word.isMark) {
      candidates = candidates.filter(({ sense }) => !sense || supportOf(sense, fields).inFields > OWN_FIELD);
    }
    // Where the file itself shows a long form, it overrules the lists' senses that it never uses.
    const shown = candidates.length > 1 ? candidates.filter((each) => isShown(word, each, this.reader)) : [];
    if (shown.length > 0) {
      candidates = candidates.filter(({ words, sense }) => sense?.number || countIn(lesson, words) > 0);
    }
    if (candidates.length > 0) {
      wordFeatures(word, candidates, { fields, evidence: this.reader }, (features, candidate) => {
        const score = trees ? forestSum(trees, features.values) : 0, { sense } = candidate;
        if (score <= UNLIKELY && !sense?.cues.size) return;
        found.push({
          candidate,
          features: features.copy(),
          score,
          isMinor: isMinor(word, sense, fields, shown.includes(candidate)),
        });
      });
    }
    if (memory.size >= (fields === lesson?.fields ? REMEMBERED : REMEMBERED / 10)) memory.clear();
    const readings = found.length === 0 ? NONE : found.sort((a, b) => b.score - a.score);
    memory.set(word, readings);
    return readings;
  }
}

/** All that the model knows of one file, or of none. */
export class Reader implements Evidence {
  readonly words: Words;
  readonly lesson?: Lesson;
  readonly proposer: Proposer;
  readonly #readings: Readings[] = [];

  /** Without `trees`, as in training them, every candidate is a reading. */
  constructor(readonly knowledge: Knowledge, readonly trees?: Forest, texts?: readonly string[]) {
    this.words = new Words(knowledge);
    this.lesson = texts && new Lesson(texts, this.words);
    this.proposer = new Proposer(this.words, this.lesson);
  }

  /** With no file, a row is taken to be of the field that its own words point to. */
  readingsIn(row: Row): Readings {
    const { lesson, knowledge: { lists } } = this;
    if (lesson && lesson.manner.length > ONE_ROW) {
      return this.#readings[0] ??= new Readings(this, lesson.fields);
    }
    const { field, isHint } = fieldOf(this.knowledge, row.words);
    return this.#readings[2 * field + +isHint] ??= new Readings(this, rowFields(lists, field, isHint));
  }
}
