/** The first step of a choice: trees that see only the word and its file score its candidates, once for each word. */
import { type Forest, forestSum } from "../../learn/forest.ts";
import { fieldWeights, isMinor, rowFields } from "./field_weights.ts";
import type { Knowledge } from "./knowledge.ts";
import { Lesson } from "./lesson.ts";
import { type Candidate, Proposer } from "./propose.ts";
import type { Row } from "./row.ts";
import { type Evidence, wordFeatures } from "./word_features.ts";
import { type Word, Words } from "./words.ts";

/** A candidate, with what the first trees make of it. */
export interface Reading {
  candidate: Candidate;
  features: Float32Array;
  /** Its log-odds against leaving the word alone. */
  score: number;
  /** Whether the lists themselves say that in this field the word is more often right as it stands. */
  isMinor: boolean;
}

/** Below this score a reading is dropped, unless a cue beside the word speaks for it. */
export const UNLIKELY = -3.5;
export const NONE: readonly Reading[] = [];

/** The readings of words in text of given fields. */
export class Readings {
  constructor(
    private readonly reader: Reader,
    private readonly fields: Float32Array,
    /** Where a word keeps these readings. */
    private readonly slot: number,
  ) {}

  /** The length at which rows were cut off, if they were. */
  get width(): number | undefined {
    return this.reader.lesson?.width;
  }

  /** Likeliest first. */
  of(word: Word): readonly Reading[] {
    if (!word.isDoubted) return NONE;
    return (word.readings ??= [])[this.slot] ??= this.scored(word, this.reader.proposer.candidates(word));
  }

  /** The readings of two neighbours together. */
  ofPair(left: Word, right: Word): readonly Reading[] {
    const { proposer, words } = this.reader, candidates = proposer.merges(left, right);
    if (!candidates) return NONE;
    const pair = words.of(`${left.text} ${right.text}`);
    return (pair.readings ??= [])[this.slot] ??= this.scored(pair, candidates);
  }

  /** The reading of a word or a mark as lacking only a space. */
  ofSpaced(word: Word): readonly Reading[] {
    return word.spaced ??= this.scored(word, [this.reader.proposer.spaced(word)]);
  }

  private scored(word: Word, candidates: Candidate[]): readonly Reading[] {
    if (candidates.length === 0) return NONE;
    const { trees } = this.reader, readings: Reading[] = [];
    wordFeatures(word, candidates, this.fields, this.reader).forEach((row, c) => {
      const features = Float32Array.from(row), candidate = candidates[c]!;
      const score = trees ? forestSum(trees, features) : 0;
      if (score > UNLIKELY || candidate.sense?.cues.size) {
        readings.push({ candidate, features, score, isMinor: isMinor(word, candidate.sense, this.fields) });
      }
    });
    return readings.length === 0 ? NONE : readings.sort((a, b) => b.score - a.score);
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
    if (lesson) return this.#readings[0] ??= new Readings(this, lesson.fields, 0);
    const field = fieldWeights(this.knowledge, new Set(row.words)).indexOf(1);
    return this.#readings[field] ??= new Readings(this, rowFields(lists, field), field);
  }
}
