/** A network that gives each token one label: an embedding, an encoder, and a linear layer over the labels. */
import { sum } from "../base/collections.ts";
import { LexnormError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { flag, type SettingTable } from "../base/settings.ts";
import { type Convention, inputForm } from "../data/convention.ts";
import { holdOut } from "../data/dataset.ts";
import type { Document, LabelledDocument } from "../data/document.ts";
import type { Part } from "../data/job.ts";
import type { Embedding, Words } from "../embeddings/embedding.ts";
import { meanVectors, projectWords, shownWords } from "../embeddings/projection.ts";
import { embeddingNamed } from "../embeddings/registry.ts";
import { crossEntropy } from "../engine/kernels/cross_entropy.ts";
import { type Scalar, type Tensor2D, tf } from "../engine/tf.ts";
import { score } from "../evaluation/metrics.ts";
import { classify, groupsUpTo } from "../nn/classify.ts";
import { fit } from "../nn/fit.ts";
import { type Linear, linear } from "../nn/layers.ts";
import { Parameters, type Weights } from "../nn/parameters.ts";
import type { Rows } from "../nn/rows.ts";
import type { TrainingSettings } from "../nn/training_settings.ts";
import { type Edit, editsOf } from "./edit.ts";
import { LabelSet } from "./label_set.ts";
import { TrainedNormaliser } from "./normaliser.ts";
import type { System, SystemJob, Trained } from "./system.ts";

const TOKENS_A_PREDICTION = 2000;
/** The most scores (tokens times labels) in one training step: a gigabyte of them. */
const MAX_SCORES = 250_000_000;

export const LABEL_SETTINGS: SettingTable<{ self: boolean; lettersOnly: boolean; tsne: boolean }> = {
  self: flag("give every token that is already right the one label <SELF>", true),
  lettersOnly: flag("leave tokens with no letter alone", false),
  tsne: flag("put t-SNE points of the commonest tokens' vectors in the run's record", true),
};
export type TaggerSettings = TrainingSettings & {
  readonly self: boolean;
  readonly lettersOnly: boolean;
  readonly tsne: boolean;
};

/** What lies between the embedding and the output layer. */
export interface Encoder {
  width: number;
  encode(rows: Rows, lengths: readonly number[], noise?: Random): Rows | Tensor2D;
}

export interface TaggerDesign<S extends TaggerSettings> extends Part<S> {
  defaultEmbedding: string;
  encoder(parameters: Parameters, inputs: number, settings: S): Encoder;
}

interface TaggerState<S> {
  settings: S;
  classes: string[];
  weights: Weights;
  embedding: { name: string; state: unknown };
}

/** A training document as the network reads it. */
interface Example {
  words: Words;
  classes: number[];
}

/** The `normaliser` of a `word-gru` or `bert-ff` model. */
export class WordTagger<S extends TaggerSettings = TaggerSettings> extends TrainedNormaliser<TaggerState<S>> {
  readonly embedding: Embedding;
  readonly #encoder: Encoder;
  readonly #output: Linear;

  constructor(
    private readonly design: TaggerDesign<S>,
    private readonly parts: { settings: S; labels: LabelSet; embedding: Embedding; embeddingName: string },
    readonly parameters: Parameters,
    convention: Convention,
  ) {
    super(convention);
    this.embedding = parts.embedding;
    this.#encoder = design.encoder(parameters, this.embedding.width, parts.settings);
    this.#output = linear(parameters, "output", [this.#encoder.width, parts.labels.classes.size]);
  }

  /** Equation 9: the mean cross-entropy of the batch's tokens. There is no padding, so nothing needs a mask. */
  loss(batch: readonly Example[], noise?: Random): Scalar {
    const logits = this.#logits(batch.map(({ words }) => words), noise);
    return tf.mean(crossEntropy(logits, batch.flatMap(({ classes }) => classes)));
  }

  async propose(documents: readonly Document[]): Promise<Edit[][]> {
    // A read from a GPU takes longer than a group's arithmetic, so no group waits for the one before.
    const pending: Promise<Edit[][]>[] = [];
    for (const group of groupsUpTo(documents, TOKENS_A_PREDICTION, ({ tokens }) => tokens.length)) {
      const words = group.map((document) => this.wordsOf(document)).filter(({ length }) => length > 0);
      if (words.length > 0) await this.embedding.prepare?.(words, {});
      const edits = this.#editsOf(group, words);
      // A failure is thrown below; until then it must not count as unhandled.
      edits.catch(() => {});
      pending.push(edits);
    }
    return (await Promise.all(pending)).flat();
  }

  wordsOf({ tokens }: Document): Words {
    return tokens.map((token) => inputForm(token, this.convention));
  }

  /** The vectors that the embedding now gives these words, averaged over their contexts in the documents. */
  vectorsOf(
    words: readonly string[],
    documents: readonly Document[] = words.map((word) => ({ tokens: [word] })),
  ): Promise<Float32Array[]> {
    return meanVectors(this.embedding, words, documents.map((document) => this.wordsOf(document)));
  }

  async state(): Promise<TaggerState<S>> {
    const { settings, labels, embeddingName } = this.parts;
    const embedding = { name: embeddingName, state: await this.embedding.state() };
    return { settings, classes: labels.classes.items, weights: await this.parameters.weights(), embedding };
  }

  override dispose(): void {
    this.parameters.dispose();
    this.embedding.dispose();
  }

  async #editsOf(group: readonly Document[], words: readonly Words[]): Promise<Edit[][]> {
    const choices = words.length > 0 ? await classify(() => this.#logits(words)) : undefined;
    let row = 0;
    return group.map(({ tokens }) => {
      const verdicts = tokens.map((token) => ({
        label: this.parts.labels.decode(token, choices!.classes[row]!),
        confidence: choices!.probabilities[row++]!,
        source: this.design.name,
      }));
      return editsOf(tokens, verdicts, this.convention.case);
    });
  }

  #logits(documents: readonly Words[], noise?: Random): Tensor2D {
    const lengths = documents.map((words) => words.length);
    return this.#output(this.#encoder.encode(this.embedding.embed(documents), lengths, noise));
  }
}

function checkSize(examples: readonly Example[], batch: number, classes: number): void {
  const lengths = examples.map(({ words }) => words.length).sort((a, b) => b - a);
  const tokens = sum(lengths.slice(0, batch));
  if (tokens * Math.max(classes, 1000) <= MAX_SCORES) return;
  throw new LexnormError(
    `A batch of these documents may hold ${tokens} tokens, too many for ${classes} labels. ` +
      "Lower the setting batch, or split the documents into sentences.",
  );
}

async function train<S extends TaggerSettings>(
  design: TaggerDesign<S>,
  job: SystemJob<S>,
): Promise<Trained<TaggerState<S>>> {
  const { settings, convention, seed, monitor, watched } = job;
  const { kept, heldOut } = settings.patience > 0
    ? holdOut(job.documents)
    : { kept: job.documents, heldOut: [] };
  const labels = new LabelSet(convention, settings);
  const examples = kept.map((document): Example => ({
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
    const inputs = examples.map(({ words }) => words), shown = shownWords(kept, convention);
    await embedding.prepare?.(inputs, monitor);
    const vectors = (): Promise<Float32Array[]> =>
      meanVectors(embedding, shown.map(({ word }) => word), inputs);
    const first = settings.tsne ? await vectors() : [];
    const f1 = async (gold: readonly LabelledDocument[]): Promise<number> =>
      score(gold, await tagger.predict(gold), convention).paper.f1;
    const curve = await fit({
      task: `Training ${design.name}`,
      examples,
      parameters: [parameters, embedding.parameters],
      loss: (batch, noise) => tagger.loss(batch, noise),
      evaluate: () => f1(heldOut),
      watch: watched && (() => f1(watched)),
    }, job);
    const figure = async (): Promise<Record<string, unknown>> => {
      const before = await projectWords(shown, first, seed), learned = embedding.parameters.size > 0;
      return { before, after: learned ? await projectWords(shown, await vectors(), seed) : before };
    };
    const artefacts = async (): Promise<Record<string, unknown>> => ({
      labels: labels.classes.size,
      parameters: parameters.size + embedding.parameters.size,
      ...embedding.artefacts && { embedding: embedding.artefacts },
      ...settings.tsne && { tsne: await figure() },
    });
    return { normaliser: tagger, curve, artefacts };
  } catch (error) {
    parameters.dispose();
    embedding.dispose();
    throw error;
  }
}

/** The system that trains a tagger of this design. */
export function wordTagger<S extends TaggerSettings>(design: TaggerDesign<S>): System<S, TaggerState<S>> {
  return {
    ...design,
    needsBackend: () => true,
    train: (job) => train(design, job),
    async restore({ settings, classes, weights, embedding: { name, state } }, convention) {
      const labels = new LabelSet(convention, settings, classes),
        embedding = await embeddingNamed(name).restore(state);
      return new WordTagger(
        design,
        { settings, labels, embedding, embeddingName: name },
        new Parameters(weights),
        convention,
      );
    },
  };
}
