/** Turns rows with right forms into questions: at each place, which reading is right, if any? */
import { chunks } from "../../lib/base/collections.ts";
import { randomStream, shuffled } from "../../lib/base/random.ts";
import { wordDistance, wordsOf } from "../../lib/evaluation/raw_text.ts";
import type { Forest } from "../../lib/learn/forest.ts";
import { guarded, siteOf } from "../../lib/normalise/guards/mod.ts";
import type { Knowledge } from "../../lib/normalise/default_model/knowledge.ts";
import { joined, placeFeatures } from "../../lib/normalise/default_model/place_features.ts";
import { type Place, placesIn } from "../../lib/normalise/default_model/places.ts";
import { Reader } from "../../lib/normalise/default_model/readings.ts";
import { Row } from "../../lib/normalise/default_model/row.ts";
import { wordingOf } from "../../lib/normalise/default_model/wording.ts";
import { applyEdits, fitted } from "../../lib/normalise/text_edit.ts";
import type { Field } from "../fields.ts";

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

/**
 * A field's examples, read as one file, as small files and with no file. Without `byWord` they have the features of
 * words alone, from which those trees are grown.
 */
export function examplesOf(field: Field, knowledge: Knowledge, byWord?: Forest): Example[] {
  const random = randomStream(1, "examples", field.name), examples: Example[] = [];
  const labelled = shuffled(
    [...field.right].map(([row, right]) => [field.texts[row]!, right] as const),
    random,
  ).slice(0, MOST_ROWS);
  const read = (
    rows: typeof labelled,
    texts: readonly string[] | undefined,
    seen: Map<string, number>,
  ): void => {
    const reader = new Reader(knowledge, byWord, texts);
    for (const [text, right] of rows) {
      const row = new Row(text, reader.words), all = reader.readingsIn(row);
      for (const place of placesIn(row, all)) {
        const key = row.words.slice(place.first, place.last + 1).map((word) => word.text).join(" ");
        seen.set(key, (seen.get(key) ?? 0) + 1);
        if (random() > EACH_WORD / seen.get(key)!) continue;
        const ofPlace = byWord && placeFeatures(row, place, all, reader);
        examples.push({
          rows: place.readings.map(({ score, features }, r) =>
            ofPlace ? joined(score, features, ofPlace[r]!) : features
          ),
          answer: answerAt(row, place, right, knowledge),
        });
      }
    }
  };
  read(labelled, field.texts, new Map());
  if (field.isThorough) read(labelled, field.texts, new Map());
  read(labelled, undefined, new Map());
  for (const [size, count] of SMALL_FILES) {
    const seen = new Map<string, number>(),
      files = chunks(labelled, size).slice(0, field.isInvented ? 1 : count);
    for (const rows of files) read(rows, rows.map(([text]) => text), seen);
  }
  return examples;
}
