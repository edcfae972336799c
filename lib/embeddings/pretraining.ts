/** What all pre-trained embeddings share: the text that they learn from, and a cache of what they learned. */
import { existsSync } from "node:fs";
import { readArchive, writeArchive } from "../base/archive.ts";
import { InputError, LexnormError } from "../base/errors.ts";
import { withLock } from "../base/lock.ts";
import { fingerprint } from "../base/hash.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import { cachePath } from "../base/paths.ts";
import { randomStream, shuffled } from "../base/random.ts";
import { type Setting, whole } from "../base/settings.ts";
import { type Convention, inferConvention, inputForm } from "../data/convention.ts";
import { type Dataset, developmentSplit, loadDataset } from "../data/dataset.ts";
import type { Job } from "../data/job.ts";
import { corpusWithout, NARRATIVES_FILE, withoutDocuments } from "../data/narratives.ts";
import { Resources } from "../data/resources.ts";
import { inferTokenStyle } from "../text/token_style.ts";
import { styledForms, tokenise, type TokenStyle } from "../text/tokenise.ts";
import type { Words } from "./embedding.ts";

const PRETRAINED = { name: "pretrained embedding", format: 1 };
/** The accident narratives are read as this dataset reads them, so that all who use them can share one model. */
const NARRATIVES_DATASET = "us-accidents-1k";

/** Pre-training has a seed of its own, so that runs with different seeds share one model. */
export const PRETRAINING_SEED: Setting<number> = whole("the seed of pre-training", 1, [0, 2 ** 31]);

/** The text that an embedding pre-trains on. No test or development document of the job's dataset is in it. */
export interface Corpus {
  /** Equal for two jobs when their documents are. It belongs in the key of {@link pretrained}. */
  readonly checksum: string;
  /** The input forms of each document, in a fixed random order. This is slow: call it only to train. */
  documents(): Promise<Words[]>;
}

export interface CorpusOptions {
  /** Use a fixed sample of this many of the unlabelled documents. 0 is all of them. */
  limit?: number;
  /**
   * Add the tokens of the training documents, as is always done when there is no unlabelled text. It covers the
   * dataset's own words, but no other dataset can then share the model.
   */
  withTraining?: boolean;
}

/** The corpus of a job, the same for every seed and whether or not the run is scored on the development split. */
export async function corpusOf(
  job: Pick<Job, "resources" | "convention" | "monitor">,
  { limit = 0, withTraining = false }: CorpusOptions = {},
): Promise<Corpus> {
  const { dataset, files } = job.resources, { monitor } = job;
  const development = dataset.train.length > 1
    ? developmentSplit(dataset)
    : { train: dataset.train, test: [] };
  const unseen = [...dataset.test, ...development.test];
  const isShared = !withTraining && !files.corpus && dataset.resources.corpus?.includes(NARRATIVES_FILE);
  const reader: Dataset = isShared ? await loadDataset(NARRATIVES_DATASET, { monitor }) : dataset;
  const convention = isShared ? inferConvention(reader.train, job.convention.case) : job.convention;

  const all = isShared
    ? await corpusWithout(await new Resources(reader, {}, monitor).corpus(), unseen, monitor)
    : await job.resources.corpus();
  if (files.corpus && all.length === 0) {
    throw new InputError(files.corpus, "it has no text but the dataset's test and development documents");
  }
  const texts = limit > 0 ? shuffled(all, randomStream(0, "corpus sample")).slice(0, limit) : all;
  const training = withTraining || texts.length === 0
    ? withoutDocuments(development.train.map(({ tokens }) => tokens.join("\n")), unseen)
    : [];
  if (texts.length + training.length === 0) {
    throw new LexnormError(
      "There is nothing to pre-train on, since every training document is a test or development document too. " +
        "Give unlabelled text with --corpus.",
    );
  }
  const style = inferTokenStyle(reader.train);
  return {
    checksum: fingerprint([texts, training, style, convention]),
    async documents() {
      const labelled = training.map((text) => text.split("\n").map((token) => inputForm(token, convention)));
      const unlabelled = await inputForms(texts, style, convention, monitor);
      return shuffled([...unlabelled, ...labelled], randomStream(0, "corpus order"));
    },
  };
}

async function inputForms(
  texts: readonly string[],
  style: TokenStyle,
  convention: Convention,
  monitor: Monitor,
): Promise<Words[]> {
  // One string for each distinct token saves both time and memory.
  const forms = new Map<string, string>(), documents: Words[] = [];
  const formOf = (token: string): string => inputForm(token, convention);
  for (const text of texts) {
    const tokens = styledForms(text, tokenise(text, style), style);
    const done = documents.push(tokens.map((token) => forms.getOrInsertComputed(token, formOf)));
    if (done % 1000 === 0 || done === texts.length) {
      await tick(monitor, { task: "Tokenising the corpus", done, total: texts.length, unit: "documents" });
    }
  }
  return documents;
}

/** All that decides a pre-trained model: its corpus's checksum, and only those settings that pre-training reads. */
export interface PretrainingKey {
  name: string;
  version: number;
  [part: string]: unknown;
}

/**
 * The cached model with this key, trained first if there is none or it is damaged. Another process that wants the same one waits for
 * it. `train` returns plain objects, arrays, Maps and typed arrays; its folder for checkpoints is the same when it
 * is started again, and is removed on success.
 */
export async function pretrained<T>(
  key: PretrainingKey,
  monitor: Monitor,
  train: (checkpoints: string) => Promise<T>,
): Promise<T> {
  const path = cachePath("embeddings", `${key.name}-${fingerprint(key)}`);
  const checkpoints = `${path}.checkpoints`;
  async function cached(listener: Monitor): Promise<T | undefined> {
    try {
      return existsSync(path) ? await readArchive<T>(path, PRETRAINED) : undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      await listener.notice?.(`Pre-training again: ${error.message}.`);
    }
  }
  async function trained(): Promise<T> {
    const model = await train(checkpoints);
    await writeArchive(path, PRETRAINED, model);
    if (existsSync(checkpoints)) await Deno.remove(checkpoints, { recursive: true });
    return model;
  }
  // A file appears whole, so reading needs no lock, and works in a read-only cache.
  return await cached({}) ??
    await withLock(`${path}.lock`, async () => await cached(monitor) ?? trained(), monitor);
}
