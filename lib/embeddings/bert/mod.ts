/** BERT (Devlin et al. 2018): the hidden states of a transformer that was trained to fill in masked word pieces. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../base/collections.ts";
import { InputError, LexnormError, quote } from "../../base/errors.ts";
import { fileSha256, fingerprint } from "../../base/hash.ts";
import type { Monitor } from "../../base/monitor.ts";
import { cachePath } from "../../base/paths.ts";
import { choice, flag, phrase, type SettingTable, whole } from "../../base/settings.ts";
import { inputForm } from "../../data/convention.ts";
import type { Job } from "../../data/job.ts";
import { ContextualEmbedding, type ContextualState } from "../contextual.ts";
import type { EmbeddingKind } from "../embedding.ts";
import { type Budget, budgetSettings } from "../language_pretraining.ts";
import { corpusOf, pretrained } from "../pretraining.ts";
import type { Pooling } from "./encoder.ts";
import type { BertData } from "./files.ts";
import { BERT_BASE } from "./hub.ts";
import type { BertReport } from "./pretrain.ts";
import { BertReader, type BertState, loadBert } from "./reader.ts";

type BertSettings = Budget & Pooling & { readonly model: string; readonly pretrain: boolean };

const TINY = "tiny";
const TINY_SHAPE = {
  pieces: 2000,
  positions: 128,
  width: 96,
  layers: 2,
  heads: 2,
  inner: 96,
  epsilon: 1e-12,
};
const BASE_WIDTH = 768;
const FOLDER_FILES = [
  "config.json",
  "model.safetensors",
  "tokenizer.json",
  "tokenizer_config.json",
  "vocab.txt",
];

const SETTINGS: SettingTable<BertSettings> = {
  model: phrase(`${BERT_BASE.repository}, a folder that holds a BERT, or ${TINY} for a new one`, {
    quick: TINY,
    cpu: BERT_BASE.repository,
    paper: BERT_BASE.repository,
  }),
  layer: whole("the layer whose states are used, or the last if there are fewer; 0 is the input", 100, [
    0,
    100,
  ]),
  pieces: choice("a token's vector is that of its first word piece, or their mean", "first", [
    "first",
    "mean",
  ]),
  pretrain: flag("go on training the masked language model on the corpus", {
    quick: false,
    cpu: false,
    paper: true,
  }),
  ...budgetSettings({
    epochs: { quick: 2, cpu: 1, paper: 5 },
    tokens: { quick: 25_000, cpu: 100_000, paper: 0 },
    batchTokens: { quick: 400, cpu: 1000, paper: 4000 },
    rate: { quick: 0.002, cpu: 0.00005, paper: 0.00005 },
  }),
};

const trains = ({ model, pretrain }: BertSettings): boolean => pretrain || model === TINY;

/** A model, and a JSON value that is the same only for the same model. */
interface Identified {
  model: BertState["model"];
  identity: unknown;
  report?: BertReport;
}

async function namedModel(name: string, monitor: Monitor): Promise<Identified> {
  if (name === BERT_BASE.repository) return { model: BERT_BASE, identity: BERT_BASE };
  if (!existsSync(name) || !Deno.statSync(name).isDirectory) {
    throw new LexnormError(
      `There is no folder ${
        quote(name)
      }. The setting embedding.model must be ${BERT_BASE.repository}, ${TINY}, ` +
        "or a folder with a BERT's config.json, model.safetensors, and tokenizer.json or vocab.txt.",
    );
  }
  const { readBert } = await import("./files.ts"),
    model = await readBert((file) => join(name, file), monitor);
  return {
    model,
    identity: [model.shape, model.vocabulary, await fileSha256(join(name, "model.safetensors"))],
  };
}

async function trainedModel(job: Job<BertSettings>): Promise<Identified> {
  const { monitor, settings: { model: name, epochs, tokens, batchTokens, rate, seed } } = job;
  const budget = { epochs, tokens, batchTokens, rate, seed },
    start = name === TINY ? undefined : await namedModel(name, monitor);
  if (start && "weights" in start.model && !start.model.weights.has("cls.predictions.bias")) {
    throw new InputError(
      name,
      "this BERT was saved without its masked-language-model head, so it can't train on",
    );
  }
  const corpus = await corpusOf(job);
  const identity = {
    name: bert.name,
    version: bert.version,
    start: start?.identity,
    corpus: corpus.checksum,
    budget,
  };
  const { report, ...model } = await pretrained(identity, monitor, async (checkpoints) => {
    const { pretrainBert } = await import("./pretrain.ts"),
      { vocabularyOf } = await import("./word_pieces.ts");
    const documents = await corpus.documents();
    const first = start
      ? await loadBert(start.model, monitor)
      : { shape: TINY_SHAPE, vocabulary: vocabularyOf(documents, TINY_SHAPE.pieces) };
    return await pretrainBert(first, documents, budget, { monitor, checkpoints });
  });
  return { model, identity, report };
}

function sizeOf({ weights }: BertData): number {
  return sum([...weights.values()].map(({ length }) => length));
}

export const bert: EmbeddingKind<BertSettings, ContextualState<BertState>> = {
  name: "bert",
  version: 1,
  settings: SETTINGS,
  uses: (settings) => trains(settings) ? ["corpus"] : [],
  namedFiles: ({ model }) =>
    model === TINY || model === BERT_BASE.repository
      ? []
      : FOLDER_FILES.map((file) => join(model, file)).filter((path) => existsSync(path)),
  async build(job) {
    const { settings, convention, resources: { dataset } } = job;
    const { model, identity, report } =
      await (trains(settings) ? trainedModel(job) : namedModel(settings.model, job.monitor));
    const pooling = { layer: settings.layer, pieces: settings.pieces }, isCarried = "weights" in model;
    // Only the dataset's own documents are kept, so that cleaning a large file does not fill the disk.
    const documents = [...dataset.train, ...dataset.dev ?? [], ...dataset.test].map(({ tokens }) =>
      fingerprint(tokens.map((token) => inputForm(token, convention)))
    );
    const folder = cachePath("embeddings", `bert-vectors-${fingerprint([bert.version, identity, pooling])}`);
    const reader = new BertReader(
      { model, pooling, width: isCarried ? model.shape.width : BASE_WIDTH },
      { ...report, ...isCarried ? { parameters: sizeOf(model) } : { revision: model.revision } },
      settings.model === TINY ? undefined : { folder, documents: new Set(documents) },
    );
    return await ContextualEmbedding.of(reader, job);
  },
  restore: (state) => Promise.resolve(new ContextualEmbedding(new BertReader(state.reader), state)),
};
