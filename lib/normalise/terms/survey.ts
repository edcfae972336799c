/** Counts the terms of any number of texts, holding only a sample of them in memory. */
import { loadVocabulary } from "../../spelling/vocabulary/mod.ts";
import type { Cleaner } from "../cleaner.ts";
import { Contexts } from "./contexts.ts";
import { FileWords } from "./file_words.ts";
import { Neighbours } from "./neighbours.ts";
import { OccurrenceReader, type ReadText } from "./occurrences.ts";
import { Tallies } from "./tally.ts";

/** Phrases are chosen, and the edits that the model holds back are noted, in this many characters. */
const SAMPLE_CHARACTERS = 1_000_000;
/** What a larger batch makes would outlive the young heap, and pile up in the old. */
const BATCH_CHARACTERS = 3000;

/** Texts that come in groups, such as those of a file as it is read. */
export type TextGroups = Iterable<readonly string[]> | AsyncIterable<readonly string[]>;

async function* batchesOf(groups: TextGroups): AsyncGenerator<string[]> {
  let batch: string[] = [], size = 0;
  for await (const texts of groups) {
    for (const text of texts) {
      batch.push(text);
      if ((size += text.length + 1) < BATCH_CHARACTERS) continue;
      yield batch;
      [batch, size] = [[], 0];
    }
  }
  if (batch.length > 0) yield batch;
}

/** What was found in the texts. */
export interface Survey {
  words: FileWords;
  contexts: Contexts;
}

/** `onBatch` is told, often, how many texts have been read. */
export async function surveyOf(
  groups: TextGroups,
  cleaner: Cleaner,
  onBatch: (texts: number) => Promise<void>,
): Promise<Survey> {
  const vocabulary = await loadVocabulary(), reader = new OccurrenceReader(cleaner), tallies = new Tallies();
  const sample: ReadText[] = [];
  let sampled: { contexts: Contexts; neighbours: Neighbours } | undefined, characters = 0, done = 0;
  const closeSample = async (): Promise<NonNullable<typeof sampled>> => {
    const contexts = new Contexts(sample, vocabulary), neighbours = new Neighbours(sample);
    for (const [i, read] of sample.splice(0).entries()) {
      tallies.add(read.text, contexts.applied(read), true);
      if (i % 500 === 499) await onBatch(done - 1);
    }
    return { contexts, neighbours };
  };
  for await (const texts of batchesOf(groups)) {
    for (const read of await reader.read(texts, { guesses: !sampled })) {
      if (sampled) tallies.add(read.text, sampled.contexts.applied(read), false);
      // A copy: if the reader's own objects lived long, V8 would put all its later ones among the old too.
      else sample.push(structuredClone(read));
      characters += read.text.length + 1;
    }
    await onBatch((done += texts.length) - 1);
    if (characters >= SAMPLE_CHARACTERS) sampled ??= await closeSample();
  }
  const { contexts, neighbours } = sampled ?? await closeSample();
  return { words: new FileWords(tallies, neighbours, vocabulary), contexts };
}
