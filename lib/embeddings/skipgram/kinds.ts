/** Word2Vec and FastText, from sections 3.1.1 and 5.3. */
import { sum } from "../../base/collections.ts";
import { LexnormError } from "../../base/errors.ts";
import { real, type Settings, type ValuesOf, whole } from "../../base/settings.ts";
import type { Job } from "../../data/job.ts";
import type { EmbeddingKind } from "../embedding.ts";
import { corpusOf, pretrained, PRETRAINING_SEED } from "../pretraining.ts";
import { shownWords } from "../projection.ts";
import { staticEmbedding } from "../static.ts";
import {
  restoreScaled,
  type ScaledState,
  scaledVectors,
  SCALING_SETTINGS,
  steadyTagger,
} from "../vectors/scaled.ts";
import { type StoredTable, VectorTable } from "../vectors/table.ts";
import { type SkipGramSettings, trainSkipGram } from "./train.ts";

/** Of pre-training, whose cached models it names. */
const VERSION = 1;

const RATE = "pre-training's first learning rate",
  SUBSAMPLE = "words commoner than this are often skipped; 0 skips none";
const WORD2VEC_SETTINGS = {
  width: whole("numbers in a word's vector", { quick: 64, cpu: 512, paper: 512 }, [1, 4096]),
  window: whole("the furthest that a context word may be", 7, [1, 50]),
  negatives: whole("noise words for each context word", 5, [1, 50]),
  minCount: whole("rarer words get no vector of their own", { quick: 1, cpu: 2, paper: 1 }, [1, 1e6]),
  epochs: whole("passes over the corpus", { quick: 30, cpu: 3, paper: 50 }, [1, 10_000]),
  rate: real(RATE, { quick: 0.05, cpu: 0.05, paper: 0.025 }, [0, 10]),
  subsample: real(SUBSAMPLE, 1e-3, [0, 1]),
  documents: whole("how many of the corpus's documents to use; 0 is all", { quick: 2000, cpu: 0, paper: 0 }, [
    0,
    1e9,
  ]),
  seed: PRETRAINING_SEED,
  ...SCALING_SETTINGS,
};
const FASTTEXT_SETTINGS = {
  ...WORD2VEC_SETTINGS,
  rate: real(RATE, 0.05, [0, 10]),
  subsample: real(SUBSAMPLE, { quick: 1e-3, cpu: 1e-4, paper: 1e-4 }, [0, 1]),
  shortest: whole("characters in the shortest n-gram", 3, [1, 20]),
  longest: whole("characters in the longest n-gram", 6, [1, 20]),
  buckets: whole("vectors that the n-grams share", { quick: 20_000, cpu: 100_000, paper: 500_000 }, [1, 1e7]),
};
type KindSettings = ValuesOf<typeof WORD2VEC_SETTINGS> | ValuesOf<typeof FASTTEXT_SETTINGS>;

/** Those of a kind's settings that the training reads. */
export function skipGramSettings(resolved: Settings): SkipGramSettings {
  const settings = resolved as KindSettings;
  const { width, window, negatives, minCount, epochs, rate, subsample, seed } = settings;
  const shared = { width, window, negatives, minCount, epochs, rate, subsample, seed };
  if (!("buckets" in settings)) return shared;
  const { shortest, longest, buckets } = settings;
  if (shortest > longest) throw new LexnormError("The setting embedding.shortest is over embedding.longest.");
  return { ...shared, subwords: { shortest, longest, buckets } };
}

/** A job's vectors, from the cache if they are there, with the size of the corpus that they come from. */
export async function pretrainedTable(
  name: string,
  job: Pick<Job, "settings" | "resources" | "convention" | "monitor">,
): Promise<{ table: StoredTable; corpus: { documents: number; tokens: number } }> {
  const settings = skipGramSettings(job.settings), { monitor } = job;
  const corpus = await corpusOf(job, { limit: Number(job.settings.documents), withTraining: true });
  return await pretrained(
    { name, version: VERSION, corpus: corpus.checksum, settings },
    monitor,
    async (checkpoints) => {
      const documents = await corpus.documents();
      return {
        table: await trainSkipGram(documents, settings, { monitor, checkpoints }),
        corpus: { documents: documents.length, tokens: sum(documents.map(({ length }) => length)) },
      };
    },
  );
}

/** For a run's record: the nearest words to each of the commonest erroneous tokens. */
function neighboursOfErrors(table: VectorTable, job: Job): { word: string; nearest: string[] }[] {
  return shownWords(job.documents, job.convention).filter(({ erroneous }) => erroneous).slice(0, 6)
    .map(({ word }) => ({ word, nearest: table.neighbours(word, 5).map((near) => near.word) }));
}

function skipGramKind(name: string, settings: typeof WORD2VEC_SETTINGS): EmbeddingKind {
  return staticEmbedding<ValuesOf<typeof settings>, ScaledState>({
    name,
    version: 1,
    settings,
    uses: () => ["corpus"],
    taggerSettings: steadyTagger,
    async build(job) {
      const { table: stored, corpus } = await pretrainedTable(name, job), table = new VectorTable(stored);
      return scaledVectors(table, job, { corpus, neighbours: neighboursOfErrors(table, job) });
    },
    restore: (state) => Promise.resolve(restoreScaled(state)),
  });
}

export const word2vec: EmbeddingKind = skipGramKind("word2vec", WORD2VEC_SETTINGS);
export const fastText: EmbeddingKind = skipGramKind("fasttext", FASTTEXT_SETTINGS);
