/** An embedding from a function of the word. */
import { LexnormError, quote } from "../../base/errors.ts";
import type { EmbeddingKind } from "../../embeddings/embedding.ts";
import { frozenSetting, staticEmbedding, type WordVectors } from "../../embeddings/static.ts";
import { type Definition, identityOf } from "./definition.ts";

const MAX_WIDTH = 8192;
/** Their vectors go into a run's id, and into a model so that it can tell when the function has changed. */
const PROBE_WORDS = "a the u ee employee sholder running Mine USA don't sooo 2nd 3.5 l/h ! <url> größe".split(
  " ",
);
/** A model keeps the vectors of this many of its training words too. */
const TRAINING_WORDS_KEPT = 200;

type Samples = Map<string, Float32Array>;

/** What {@link defineEmbedding} takes. */
export interface EmbeddingDefinition extends Definition {
  /** How many numbers a word has, up to 8,192. */
  width: number;
  /** The same word must always get the same numbers. It comes as a network reads it: as a rule, in lower case. */
  vectorOf(word: string): ArrayLike<number>;
  /** By default the vectors stay as the function gives them. With `false`, training goes on to learn them. */
  frozen?: boolean;
}

/**
 * An embedding of your own, for `trainModel` and `runExperiment`. Give it to `loadModel` too, among its `parts`.
 *
 * ```ts
 * const length = defineEmbedding({ name: "length", width: 1, vectorOf: (word) => [word.length / 10] });
 * using model = await trainModel("sample", { preset: "quick", embedding: length, settings: { epochs: 1 } });
 * ```
 */
export function defineEmbedding(definition: EmbeddingDefinition): EmbeddingKind {
  const { name, version } = identityOf(definition), { width, frozen = true } = definition;
  if (!Number.isInteger(width) || width < 1 || width > MAX_WIDTH) {
    throw new LexnormError(
      `The width of ${name} must be a whole number from 1 to ${MAX_WIDTH}, not ${width}.`,
    );
  }
  const vectorOf = (word: string): Float32Array => {
    const given = definition.vectorOf(word), vector = Float32Array.from(given ?? []);
    if (vector.length === width && vector.every(Number.isFinite)) return vector;
    const found = vector.length === width
      ? "a value that is not a finite number"
      : `${vector.length} numbers`;
    throw new LexnormError(`The embedding ${name}, of width ${width}, gave ${quote(word)} ${found}.`);
  };
  const samplesOf = (words: readonly string[]): Samples =>
    new Map(words.map((word) => [word, vectorOf(word)]));
  const vectorsLike = (samples: Samples, fault: string): WordVectors<Samples> => {
    for (const [word, before] of samples) {
      const now = vectorOf(word),
        isNear = (x: number, i: number): boolean => Math.abs(x - now[i]!) <= 1e-5 * (1 + Math.abs(x));
      if (before.length === width && before.every(isNear)) continue;
      throw new LexnormError(`The embedding ${name} gives ${quote(word)} ${fault}.`);
    }
    return { width, vectorOf, state: () => samples };
  };
  const kind = staticEmbedding<{ frozen: boolean }, Samples>({
    name,
    version,
    settings: { frozen: frozenSetting(frozen) },
    build({ documents }) {
      const words = [
        ...new Set(documents.flatMap(({ tokens }) => tokens.map((token) => token.toLowerCase()))),
      ];
      const samples = samplesOf([...PROBE_WORDS, ...words.slice(0, TRAINING_WORDS_KEPT)]);
      return Promise.resolve(
        vectorsLike(samples, "other numbers each time; draw any random ones with randomStream"),
      );
    },
    restore: (samples) =>
      Promise.resolve(
        vectorsLike(samples, "other numbers than when this model was trained; undo the edit, or train again"),
      ),
  });
  // Read anew for each id, since what the function reads may have changed since it was defined.
  return Object.defineProperty(kind, "definition", { get: () => [definition, samplesOf(PROBE_WORDS)] });
}
