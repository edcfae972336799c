/** Random vectors, from section 3.1.3. A vector is a function of the seed and the word, so every word has one. */
import { randomCauchy, randomNormal, randomUniform } from "d3-random";
import { type Random, randomStream } from "../base/random.ts";
import { real, type Settings, whole } from "../base/settings.ts";
import { filled } from "../nn/parameters.ts";
import type { EmbeddingKind } from "./embedding.ts";
import { frozenSetting, staticEmbedding, type WordVectors } from "./static.ts";

/** The distributions of section 6.1.1. */
const DISTRIBUTIONS: Record<Distribution, (random: Random) => () => number> = {
  uniform: (random) => randomUniform.source(random)(-2, 2),
  normal: (random) => randomNormal.source(random)(0, 1),
  cauchy: (random) => randomCauchy.source(random)(0, 1),
};
/** What random vectors are drawn from. */
export type Distribution = "uniform" | "normal" | "cauchy";

/** The seed, size and range of random vectors. */
export interface RandomVectorsOptions {
  /** A word's vector derives from this and the word; 1 by default. */
  seed?: number;
  /** How many numbers a vector has; 512 by default. */
  width?: number;
  /** Numbers further from 0 than this are moved to it. 0 is no limit. */
  limit?: number;
}

type State = Required<RandomVectorsOptions>;

/**
 * The vectors that a random embedding starts from.
 *
 * ```ts
 * console.assert(randomVectors("normal", { width: 8 }).vectorOf("any word").length === 8);
 * ```
 */
export function randomVectors(
  distribution: Distribution,
  { seed = 1, width = 512, limit = 0 }: RandomVectorsOptions = {},
): WordVectors<Required<RandomVectorsOptions>> {
  const bound = limit || Infinity;
  return {
    width,
    vectorOf(word) {
      const draw = DISTRIBUTIONS[distribution](randomStream(seed, "vector", word));
      return filled(width, () => Math.max(-bound, Math.min(bound, draw())));
    },
    state: () => ({ seed, width, limit }),
  };
}

export function randomKind(distribution: Distribution): EmbeddingKind {
  return staticEmbedding({
    name: distribution,
    version: 1,
    settings: {
      width: whole("numbers in a word's vector", { quick: 64, cpu: 512, paper: 512 }, [1, 8192]),
      frozen: frozenSetting(false),
      limit: real("cut the distribution's tails off here; 0 keeps them", 0, [0, 1e6]),
    },
    // One number in 500 of a Cauchy vector is over 300, and holds the first layer's gates shut or open by itself.
    tuned: ({ preset }) => distribution === "cauchy" && preset === "cpu" ? { limit: 10 } : {},
    build: ({ seed, settings }) => Promise.resolve(randomVectors(distribution, { ...settings, seed })),
    restore: (state: State) => Promise.resolve(randomVectors(distribution, state)),
  });
}

/** An embedding with some of its settings, as `trainModel` takes it. */
export interface EmbeddingChoice {
  /** As `--embedding` takes it. */
  name: string;
  /** Their keys lack the prefix `embedding.`. */
  settings?: Settings;
}

/** Chooses random vectors, learned unless `frozen` is set. */
export function randomEmbedding(
  distribution: Distribution,
  settings: { frozen?: boolean; width?: number; limit?: number } = {},
): EmbeddingChoice {
  return { name: distribution, settings };
}
