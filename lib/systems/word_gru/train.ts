/** Training a word-level tagger with the one training loop. */
import { sum } from "../../base/collections.ts";
import { LexnormError } from "../../base/errors.ts";
import type { CurvePoint } from "../../base/monitor.ts";
import { inputForm } from "../../data/convention.ts";
import type { LabelledDocument } from "../../data/document.ts";
import { score } from "../../evaluation/metrics.ts";
import { fit } from "../../nn/fit.ts";
import { Parameters } from "../../nn/parameters.ts";
import type { Round } from "../rounds.ts";
import type { SystemJob } from "../system.ts";
import { LabelSet } from "./label_set.ts";
import type { TaggedWords } from "./model.ts";
import type { TaggerSettings } from "./settings.ts";
import { type TaggerDesign, WordTagger } from "./tagger.ts";
import { startMaps } from "./vector_maps.ts";

/** The most scores (tokens times labels) in one training step: a gigabyte of them. */
const MAX_SCORES = 250_000_000;

export interface TrainedTagger<S extends TaggerSettings> {
  normaliser: WordTagger<S>;
  curve: CurvePoint[];
  artefacts(): Promise<Record<string, unknown>>;
}

function checkSize(examples: readonly TaggedWords[], batch: number, classes: number): void {
  const lengths = examples.map(({ words }) => words.length).sort((a, b) => b - a);
  const tokens = sum(lengths.slice(0, batch));
  if (tokens * Math.max(classes, 1000) <= MAX_SCORES) return;
  throw new LexnormError(
    `A batch of these documents may hold ${tokens} tokens, too many for ${classes} labels. ` +
      "Lower the setting batch, or split the documents into sentences.",
  );
}

export async function trainTagger<S extends TaggerSettings>(
  design: TaggerDesign<S>,
  { job, kept, heldOut, purpose }: Round<SystemJob<S>>,
): Promise<TrainedTagger<S>> {
  const { settings, convention, seed, monitor, watched } = job, labels = new LabelSet(convention, settings);
  const examples = kept.map((document): TaggedWords => ({
    words: document.tokens.map((token) => inputForm(token, convention)),
    classes: document.tokens.map((token, i) => labels.encode(token, document.labels[i]!)),
  }));
  checkSize(examples, settings.batch, labels.classes.size);

  const { name: embeddingName, embedding } = await job.buildEmbedding(), parameters = new Parameters(seed);
  try {
    const tagger = new WordTagger(
      design,
      { settings, labels, embedding, embeddingName },
      parameters,
      convention,
    );
    const inputs = examples.map(({ words }) => words);
    await embedding.prepare?.(inputs, monitor);
    const finishMaps = settings.tsne ? await startMaps(embedding, kept, inputs, job) : undefined;
    const f1 = async (gold: readonly LabelledDocument[]): Promise<number> =>
      score(gold, await tagger.predict(gold), convention).paper.f1;
    const curve = await fit({
      task: `Training ${design.name}${purpose}`,
      examples,
      parameters: [parameters, embedding.parameters],
      loss: (batch, noise) => tagger.loss(batch, noise),
      evaluate: () => f1(heldOut),
      watch: watched && (() => f1(watched)),
    }, job);
    const artefacts = async (): Promise<Record<string, unknown>> => ({
      labels: labels.classes.size,
      parameters: parameters.size + embedding.parameters.size,
      ...embedding.artefacts && { embedding: embedding.artefacts },
      ...finishMaps && { tsne: await finishMaps() },
    });
    return { normaliser: tagger, curve, artefacts };
  } catch (error) {
    parameters.dispose();
    embedding.dispose();
    throw error;
  }
}
