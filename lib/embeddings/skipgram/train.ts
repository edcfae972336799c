/** Skip-gram with negative sampling (Mikolov et al. 2013), and with n-grams FastText (Bojanowski et al. 2017). */
import { range, sum } from "../../base/collections.ts";
import { LexnormError, Stopped } from "../../base/errors.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { randomStream } from "../../base/random.ts";
import { threadCount } from "../../engine/hardware.ts";
import type { Words } from "../embedding.ts";
import { bucketsOf, type Subwords } from "../vectors/subwords.ts";
import { packRows } from "../vectors/packed_rows.ts";
import type { StoredTable } from "../vectors/table.ts";
import { layoutOf } from "./layout.ts";
import { Machine } from "./machine.ts";
import {
  encodeCorpus,
  type EncodedCorpus,
  noiseWords,
  planRound,
  subsample,
  TOKENS_A_ROUND,
} from "./plan.ts";
import { type Place, Snapshot } from "./snapshot.ts";

export interface SkipGramSettings {
  width: number;
  window: number;
  negatives: number;
  minCount: number;
  subsample: number;
  epochs: number;
  rate: number;
  seed: number;
  /** FastText's n-grams. Without them it is Word2Vec. */
  subwords?: Subwords;
}

export interface SkipGramOptions {
  monitor?: Monitor;
  /** A folder from which a stopped training goes on, to the same result. */
  checkpoints?: string;
  threads?: number;
}

/** Trains word vectors. The result depends on the documents and the settings alone, not on the threads. */
export async function trainSkipGram(
  documents: readonly Words[],
  settings: SkipGramSettings,
  options: SkipGramOptions = {},
): Promise<StoredTable> {
  const { width, window, minCount, subwords } = settings;
  const corpus = encodeCorpus(documents, minCount), words = corpus.vocabulary.items;
  if (words.length === 0) {
    throw new LexnormError(`No word of the corpus occurs ${minCount} times. Lower embedding.minCount.`);
  }
  const inputRows = words.map((word, id) =>
    Int32Array.from([id, ...subwords ? bucketsOf(word, subwords).map((bucket) => words.length + bucket) : []])
  );
  const parts = sum(inputRows.map(({ length }) => length));
  const layout = layoutOf({ width, window, words: words.length, buckets: subwords?.buckets ?? 0, parts });
  using machine = await Machine.start(layout, options.threads ?? threadCount(), options.monitor);
  let end = 0;
  inputRows.forEach((rows, id) => {
    machine.integers.set(rows, layout.at.parts / 4 + end);
    machine.integers[layout.at.starts / 4 + id + 1] = end += rows.length;
  });

  // A bucket that no word uses stays 0, and so adds nothing to the vector of an unseen word.
  const used = new Uint8Array(layout.row.outputs);
  for (const rows of inputRows) for (const row of rows) used[row] = 1;
  const usedRows = range(used.length).filter((row) => used[row]);
  await learn(machine, corpus, usedRows, settings, options);

  const bucketRows = usedRows.slice(words.length);
  return {
    words,
    rows: packRows(words.length, width, (id) => meanOf(machine, inputRows[id]!)),
    subwords: subwords && {
      ...subwords,
      used: Int32Array.from(bucketRows, (row) => row - words.length),
      rows: packRows(bucketRows.length, width, (i) => meanOf(machine, [bucketRows[i]!])),
    },
  };
}

async function learn(
  machine: Machine,
  corpus: EncodedCorpus,
  usedRows: readonly number[],
  settings: SkipGramSettings,
  { monitor = {}, checkpoints }: SkipGramOptions,
): Promise<void> {
  const { seed, epochs, negatives } = settings, noise = noiseWords(corpus.counts);
  const task = `Pre-training ${settings.subwords ? "FastText" : "Word2Vec"}`,
    total = epochs * corpus.text.words.length;
  const snapshot = new Snapshot(checkpoints, machine.table);
  const at: Place = await snapshot.resume(monitor) ?? initialise(machine, usedRows, seed);
  try {
    for (; at.epoch < epochs; at.epoch++, at.start = 0) {
      const text = subsample(corpus, settings.subsample, randomStream(seed, "subsample", at.epoch));
      const shareDone = (): number => (at.epoch + Math.min(1, at.start / text.words.length)) / epochs;
      while (at.start < text.words.length) {
        const rate = settings.rate * (1 - shareDone()),
          random = randomStream(seed, "noise", at.epoch, at.start);
        machine.run(planRound(machine, { text, start: at.start, rate, negatives, noise, random }));
        at.start += TOKENS_A_ROUND;
        if (snapshot.isDue) await snapshot.save(at);
        await tick(monitor, { task, done: Math.round(shareDone() * total), total, unit: "words" });
      }
    }
  } catch (error) {
    if (error instanceof Stopped) await snapshot.save(at);
    throw error;
  }
}

/** Input vectors start small and random, and output vectors at 0. */
function initialise(machine: Machine, rows: readonly number[], seed: number): Place {
  const random = randomStream(seed, "initial vectors"), bound = 1 / machine.layout.width;
  for (const row of rows) {
    for (const piece of machine.piecesOf(row)) {
      for (let j = 0; j < piece.length; j++) piece[j] = (2 * random() - 1) * bound;
    }
  }
  return { epoch: 0, start: 0 };
}

function meanOf(machine: Machine, rows: Int32Array | number[]): Float32Array {
  const mean = new Float32Array(machine.layout.width), share = 1 / rows.length;
  for (const row of rows) {
    let column = 0;
    for (const piece of machine.piecesOf(row)) {
      for (let j = 0; j < piece.length; j++) mean[column++]! += share * piece[j]!;
    }
  }
  if (Number.isFinite(mean[0])) return mean;
  throw new LexnormError("Pre-training diverged. Try a lower learning rate (the setting embedding.rate).");
}
