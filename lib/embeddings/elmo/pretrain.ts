/** Trains ELMo's language models on a corpus, and measures them on a part that is held out. */
import { sum } from "../../base/collections.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { tf } from "../../engine/tf.ts";
import { groupsUpTo } from "../../nn/classify.ts";
import { fit } from "../../nn/fit.ts";
import { Parameters, type Weights } from "../../nn/parameters.ts";
import type { Words } from "../embedding.ts";
import { type Budget, type Plan, planPretraining } from "../language_pretraining.ts";
import { LanguageModel, type LanguageModelShape } from "./language_model.ts";
import { NextWord } from "./next_word.ts";
import { BOUNDARY } from "./reading.ts";

export type ElmoPretraining = Budget & LanguageModelShape & {
  readonly vocabulary: number;
  readonly samples: number;
  readonly dropout: number;
};

/** What a run's record says of its ELMo. */
export type ElmoReport = {
  corpus: Plan["corpus"];
  /** Without the softmax, which is dropped after pre-training. */
  parameters: number;
  /** The classes of the softmax, one of which stands for all rare words. */
  vocabulary: number;
  /** Of held-out text. Lower is better. */
  perplexity: { forward: number; backward: number; unigram: number };
};

export interface PretrainedElmo {
  shape: LanguageModelShape;
  weights: Weights;
  report: ElmoReport;
}

export async function pretrainElmo(
  documents: readonly Words[],
  settings: ElmoPretraining,
  { monitor, checkpoints }: { monitor: Monitor; checkpoints?: string },
): Promise<PretrainedElmo> {
  const { seed, width, filters } = settings, plan = planPretraining(documents, settings);
  const batches = (some: readonly Words[]): Words[][] =>
    groupsUpTo(some, settings.batchTokens, ({ length }) => length + 1);
  const model = new LanguageModel(new Parameters(seed), { width, filters });
  const head = new NextWord(plan.kept, settings.vocabulary, width, seed);
  try {
    await fit({
      task: "Pre-training ELMo",
      examples: batches(plan.kept),
      parameters: [model.parameters, head.parameters],
      loss: ([batch], noise) => model.loss(batch!, head, settings, noise),
    }, { settings: plan.settings, seed, monitor, checkpoints });
    const perplexity = await perplexities(model, head, batches(plan.heldOut), monitor);
    return {
      shape: model.shape,
      weights: await model.parameters.weights(),
      report: { corpus: plan.corpus, parameters: model.parameters.size, vocabulary: head.size, perplexity },
    };
  } finally {
    model.parameters.dispose();
    head.parameters.dispose();
  }
}

async function perplexities(
  model: LanguageModel,
  head: NextWord,
  batches: readonly Words[][],
  monitor: Monitor,
): Promise<ElmoReport["perplexity"]> {
  const totals = [0, 0], task = "Measuring perplexity";
  for (const [i, batch] of batches.entries()) {
    const sums = tf.tidy(() => tf.stack(model.read(batch).map((reading) => tf.sum(head.losses(reading)))));
    (await sums.data()).forEach((loss: number, direction: number) => totals[direction]! += loss);
    sums.dispose();
    await tick(monitor, { task, done: i + 1, total: batches.length, unit: "batches" });
  }
  const words = batches.flat().flatMap((document) => [...document, BOUNDARY]);
  const perplexity = (loss: number): number => Number(Math.exp(loss / words.length).toFixed(1));
  return {
    forward: perplexity(totals[0]!),
    backward: perplexity(totals[1]!),
    unigram: perplexity(sum(words.map((word) => head.unigramLoss(word)))),
  };
}
