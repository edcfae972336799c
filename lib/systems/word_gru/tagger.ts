/** A trained word-level network as a normaliser: from its scores to edits, and what is saved of it. */
import { commonest } from "../../base/collections.ts";
import type { Random } from "../../base/random.ts";
import { type Convention, fold, inputForm } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import type { Part } from "../../data/job.ts";
import type { Embedding, Words } from "../../embeddings/embedding.ts";
import { meanVectors } from "../../embeddings/projection.ts";
import type { Scalar } from "../../engine/tf.ts";
import { classify, groupsUpTo, probabilitiesOf } from "../../nn/classify.ts";
import type { Parameters, Weights } from "../../nn/parameters.ts";
import { type Edit, editsOf } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import type { LabelSet } from "./label_set.ts";
import { type Encoder, type TaggedWords, TaggerNetwork } from "./model.ts";
import type { TaggerSettings } from "./settings.ts";

const TOKENS_A_PREDICTION = 2000;

/** A kind of tagger: its name, its settings, and how to make its encoder. */
export interface TaggerDesign<S extends TaggerSettings> extends Part<S> {
  /** The embedding that it reads unless told otherwise. */
  defaultEmbedding: string;
  /** Makes the encoder, for vectors of `inputs` numbers, asking `parameters` for its weights. */
  encoder(parameters: Parameters, inputs: number, settings: S): Encoder;
}

/** What is saved of a tagger. */
export interface TaggerState<S> {
  /** Those that it was trained with. */
  settings: S;
  /** Its labels, in the order of its scores. */
  classes: string[];
  /** Of the encoder and the output layer. */
  weights: Weights;
  /** The kind's name, and what that kind saved. */
  embedding: { name: string; state: unknown };
}

/** A label that a token might take. */
export interface Alternative {
  /** The token itself, if it would stay. */
  label: string;
  /** From 0 to 1. */
  probability: number;
}

/** The `normaliser` of a `word-gru` or `bert-ff` model, or of one with the reader's own encoder. */
export class WordTagger<S extends TaggerSettings = TaggerSettings> extends TrainedNormaliser<TaggerState<S>> {
  /** What gives its tokens their vectors. */
  readonly embedding: Embedding;
  readonly #network: TaggerNetwork;

  /** Builds the network, and takes over the embedding and the parameters. */
  constructor(
    private readonly design: TaggerDesign<S>,
    private readonly parts: { settings: S; labels: LabelSet; embedding: Embedding; embeddingName: string },
    readonly parameters: Parameters,
    convention: Convention,
  ) {
    super(convention);
    this.embedding = parts.embedding;
    const encoder = design.encoder(parameters, this.embedding.width, parts.settings);
    this.#network = new TaggerNetwork(this.embedding, encoder, parameters, parts.labels.classes.size);
  }

  /** The mean cross-entropy of the batch's tokens. */
  loss(batch: readonly TaggedWords[], noise?: Random): Scalar {
    return this.#network.loss(batch, noise);
  }

  /** Each token takes its likeliest label. */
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

  /** For each token of one document, its `count` likeliest labels. Classes that would give one text count as one. */
  async alternatives(tokens: readonly string[], count = 3): Promise<Alternative[][]> {
    if (tokens.length === 0) return [];
    const words = [this.wordsOf({ tokens })], { case: letterCase } = this.convention;
    await this.embedding.prepare?.(words, {});
    const rows = await probabilitiesOf(() => this.#network.scores(words));
    return tokens.map((token, i) => {
      const shares = new Map<string, number>();
      rows[i]!.forEach((probability, id) => {
        const decoded = this.parts.labels.decode(token, id);
        const label = fold(decoded, letterCase) === fold(token, letterCase) ? token : decoded;
        shares.set(label, (shares.get(label) ?? 0) + probability);
      });
      return commonest(shares, count).map(([label, probability]) => ({ label, probability }));
    });
  }

  /** A document's tokens as the network reads them. */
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

  /** All that its system's `restore` needs. */
  async state(): Promise<TaggerState<S>> {
    const { settings, labels, embeddingName } = this.parts;
    const embedding = { name: embeddingName, state: await this.embedding.state() };
    return { settings, classes: labels.classes.items, weights: await this.parameters.weights(), embedding };
  }

  /** Frees its tensors, and its embedding's. */
  override dispose(): void {
    this.parameters.dispose();
    this.embedding.dispose();
  }

  async #editsOf(group: readonly Document[], words: readonly Words[]): Promise<Edit[][]> {
    const choices = words.length > 0 ? await classify(() => this.#network.scores(words)) : undefined;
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
}
