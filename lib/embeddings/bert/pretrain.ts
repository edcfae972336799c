/** Masked-language-model training, of a new BERT or further for a published one (section 5.3). */
import { chunks, range, sum } from "../../base/collections.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { type Random, randomStream, shuffled } from "../../base/random.ts";
import { crossEntropy } from "../../engine/kernels/cross_entropy.ts";
import { takeRows } from "../../engine/kernels/take_rows.ts";
import { type Scalar, type Tensor1D, tf } from "../../engine/tf.ts";
import { groupsUpTo } from "../../nn/classify.ts";
import { fit } from "../../nn/fit.ts";
import { Parameters, type Weights } from "../../nn/parameters.ts";
import type { Words } from "../embedding.ts";
import { type Budget, type Plan, planPretraining } from "../language_pretraining.ts";
import type { BertData } from "./files.ts";
import { pieceScorer, Transformer } from "./transformer.ts";
import { WordPieces } from "./word_pieces.ts";

const MASKED_SHARE = 0.15;
/** Attention costs the square of a sequence's length, so training reads no more pieces than this at once. */
const LONGEST = 128;

export interface Masked {
  sequences: number[][];
  /** The places, among all the sequences' pieces, that are to be predicted, and the pieces that were there. */
  rows: number[];
  targets: number[];
}

/** Chooses 15% of the pieces, and hides 8 in 10 of those, swaps 1 for a random piece and leaves 1. */
export function masked(
  framed: readonly number[][],
  { mask, pieces }: { mask: number; pieces: number },
  random: Random,
): Masked {
  const rows: number[] = [], targets: number[] = [];
  let offset = 0;
  const sequences = framed.map((original) => {
    const sequence = [...original], inner = range(original.length - 2).map((i) => i + 1);
    for (const i of shuffled(inner, random).slice(0, Math.max(1, Math.round(MASKED_SHARE * inner.length)))) {
      const draw = random();
      if (draw < 0.9) sequence[i] = draw < 0.8 ? mask : Math.floor(random() * pieces);
      rows.push(offset + i);
      targets.push(original[i]!);
    }
    offset += original.length;
    return sequence;
  });
  return { sequences, rows, targets };
}

export type BertReport = {
  corpus: Plan["corpus"];
  /** Of the masked pieces of held-out text. Lower is better. */
  perplexity: { before: number; after: number };
};

/** Trains on from `start`, or from the seed if it has no weights. */
export async function pretrainBert(
  start: Omit<BertData, "weights"> & { weights?: Weights },
  documents: readonly Words[],
  budget: Budget,
  { monitor, checkpoints }: { monitor: Monitor; checkpoints?: string },
): Promise<BertData & { report: BertReport }> {
  const { shape, vocabulary } = start, { seed } = budget, plan = planPretraining(documents, budget);
  const wordPieces = new WordPieces(vocabulary), parameters = new Parameters(start.weights ?? seed);
  const batches = (some: readonly Words[]): number[][][] => {
    const ids = some.map((words) => words.flatMap((word) => wordPieces.of(word)));
    const parts = ids.flatMap((each) => chunks(each, Math.min(LONGEST, shape.positions - 2)));
    return groupsUpTo(
      parts.map((part) => wordPieces.framed(part)),
      budget.batchTokens,
      ({ length }) => length,
    );
  };
  try {
    const transformer = new Transformer(parameters, shape), logitsOf = pieceScorer(transformer);
    const losses = (batch: number[][], random: Random, noise?: Random): Tensor1D => {
      const choices = { mask: wordPieces.special.mask, pieces: vocabulary.pieces.length };
      const { sequences, rows, targets } = masked(batch, choices, random);
      return crossEntropy(logitsOf(takeRows(transformer.states(sequences, noise), rows)), targets);
    };
    const measure = (): Promise<number> => perplexity(batches(plan.heldOut), losses, monitor);
    const before = await measure();
    await fit({
      task: "Pre-training BERT",
      examples: batches(plan.kept),
      parameters: [parameters],
      loss: ([batch], noise): Scalar => tf.mean(losses(batch!, noise, noise)),
    }, { settings: plan.settings, seed, monitor, checkpoints });
    const report = { corpus: plan.corpus, perplexity: { before, after: await measure() } };
    return { shape, vocabulary, weights: await parameters.weights(), report };
  } finally {
    parameters.dispose();
  }
}

/** The same pieces are masked at every call. */
async function perplexity(
  batches: readonly number[][][],
  losses: (batch: number[][], random: Random) => Tensor1D,
  monitor: Monitor,
): Promise<number> {
  const random = randomStream(0, "held-out masks"), all: number[] = [];
  for (const [i, batch] of batches.entries()) {
    const tensor = tf.tidy(() => losses(batch, random));
    all.push(...await tensor.data());
    tensor.dispose();
    await tick(monitor, {
      task: "Measuring perplexity",
      done: i + 1,
      total: batches.length,
      unit: "batches",
    });
  }
  return Number(Math.exp(sum(all) / all.length).toFixed(1));
}
