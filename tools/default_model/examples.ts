/** Turns rows with right forms into questions: at each place, which reading is right, if any? */
import { chunks } from "../../lib/base/collections.ts";
import { randomStream, shuffled } from "../../lib/base/random.ts";
import { wordDistance, wordsOf } from "../../lib/evaluation/raw_text.ts";
import type { Forest } from "../../lib/learn/forest.ts";
import { guarded, siteOf } from "../../lib/normalise/guards/mod.ts";
import type { Knowledge } from "../../lib/normalise/default_model/knowledge.ts";
import { placeFeatures } from "../../lib/normalise/default_model/place_features.ts";
import { type Place, placesIn } from "../../lib/normalise/default_model/places.ts";
import { Reader } from "../../lib/normalise/default_model/readings.ts";
import { Row } from "../../lib/normalise/default_model/row.ts";
import { wordingOf } from "../../lib/normalise/default_model/wording.ts";
import { applyEdits, fitted } from "../../lib/normalise/text_edit.ts";
import { withCapitalsOf } from "../../lib/text/capitals.ts";
import type { Field } from "../fields.ts";
import { mistyped, shortened } from "./typos.ts";

export interface Example {
  /** The features of each reading. */
  rows: Float32Array[];
  /** -1 if the word is best left alone. */
  answer: number;
}

/** Every place of a word is taken up to this many, and then ever fewer, so that a few words don't teach everything. */
const EACH_WORD = 6;
/** The work orders have far more labelled rows than the other fields, and would outweigh them. */
const MOST_ROWS = 1500;
/** This share of the rows is read again, with an error made on purpose. */
const SPOILT = 0.15;
/** A large field is also read as small files of this many rows, so many of them. */
const SMALL_FILES = [[8, 12], [60, 5]] as const;

/** The halves of `lac/abr` are mended one at a time, so they are counted apart. */
const finely = (text: string): string[] => wordsOf(text.replaceAll("/", " "));

/** The reading that takes most errors out of the row, if all of it is right. */
function answerAt(row: Row, place: Place, right: string, knowledge: Knowledge): number {
  const { text } = row,
    target = finely(right),
    written = finely(text),
    errors = wordDistance(written, target);
  const gains = place.readings.map(({ candidate }) => {
    const wording = wordingOf(row, place, candidate, knowledge);
    const to = guarded(siteOf(text, wording), wording.to) ?? wording.to;
    const edited = finely(applyEdits(text, [fitted(text, { ...wording, to, confidence: 1 })]));
    const size = wordDistance(written, edited), gain = errors - wordDistance(edited, target);
    // The measure reads a sign as its word and sees no spaces, so it can't tell that these edits are right.
    if (size === 0) return 0.5;
    return gain === size ? gain : 0;
  });
  return gains.some((gain) => gain > 0) ? gains.indexOf(Math.max(...gains)) : -1;
}

/** A row, its right form, and where the one word starts that is asked about, if not all are. */
type Labelled = readonly [text: string, right: string, only?: number];

/** Some of the rows, each with one word of at least `least` letters spoilt. */
function spoilt(
  rows: readonly Labelled[],
  spoil: typeof mistyped,
  least: number,
  random: () => number,
): Labelled[] {
  return shuffled(rows, random).slice(0, rows.length * SPOILT).flatMap(([text, right]): Labelled[] => {
    const found = [...text.matchAll(/(?<= )([a-z]{4,}|[A-Z]{5,})(?= )/g)].filter(([word]) =>
      word.length >= least
    );
    if (found.length === 0) return [];
    const { 0: word, index } = shuffled(found, random)[0]!,
      to = withCapitalsOf(word, spoil(word.toLowerCase(), random));
    return [[applyEdits(text, [{ start: index, end: index + word.length, to }]), right, index]];
  });
}

/** What examples are made with. Without `byWord` they have only the features of words, from which those trees are grown. */
export interface ExampleOptions {
  knowledge: Knowledge;
  byWord?: Forest;
  /** Whether to leave out the errors that are made on purpose. */
  natural?: boolean;
}

/** A field's examples, read as one file, as small files and with no file. */
export function examplesOf(field: Field, { knowledge, byWord, natural }: ExampleOptions): Example[] {
  const random = randomStream(1, "examples", field.name), examples: Example[] = [];
  const labelled = shuffled(
    [...field.right].map(([row, right]): Labelled => [field.texts[row]!, right]),
    random,
  ).slice(0, MOST_ROWS);
  const read = (
    rows: readonly Labelled[],
    texts?: readonly string[],
    seen = new Map<string, number>(),
  ): void => {
    const reader = new Reader(knowledge, byWord, texts);
    for (const [text, right, only] of rows) {
      const row = new Row(text, reader.words), all = reader.readingsIn(row);
      for (const place of placesIn(row, all)) {
        if (only !== undefined && row.starts[place.first] !== only) continue;
        const key = row.words.slice(place.first, place.last + 1).map((word) => word.text).join(" ");
        seen.set(key, (seen.get(key) ?? 0) + 1);
        if (random() > EACH_WORD / seen.get(key)!) continue;
        const rows = byWord ? [] : place.readings.map(({ features }) => Float32Array.from(features));
        if (byWord) {
          placeFeatures(row, place, all, ({ values, length }) => rows.push(values.slice(0, length)));
        }
        examples.push({ rows, answer: answerAt(row, place, right, knowledge) });
      }
    }
  };
  read(labelled, field.texts);
  if (field.isThorough) read(labelled, field.texts);
  read(labelled);
  for (const [size, count] of SMALL_FILES) {
    const seen = new Map<string, number>(),
      files = chunks(labelled, size).slice(0, field.isInvented ? 1 : count);
    for (const rows of files) read(rows, rows.map(([text]) => text), seen);
  }
  if (natural) return examples;
  const typos = spoilt(labelled, mistyped, 4, random),
    rowOf = new Map([...field.right].map(([row, right]) => [right, row]));
  read(typos);
  // Only a file can show what unlisted shorthand stands for.
  for (
    const rows of [
      typos.filter((_, i) => i % 2 === 0),
      spoilt(labelled, shortened, 7, random).filter((_, i) => i % 2 === 0),
    ]
  ) {
    const texts = [...field.texts];
    for (const [text, right] of rows) texts[rowOf.get(right)!] = text;
    read(rows, texts);
  }
  return examples;
}
