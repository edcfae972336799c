/** Reads a BERT as `transformers` saves one. */
import { existsSync } from "node:fs";
import { z } from "zod";
import { InputError, messageOf } from "../../base/errors.ts";
import { MEGABYTE, readText, splitLines } from "../../base/files.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import type { Weights } from "../../nn/parameters.ts";
import { readSafetensors, type StoredTensor } from "./safetensors.ts";
import type { BertShape } from "./transformer.ts";
import { type PieceVocabulary, SPECIAL_PIECES } from "./word_pieces.ts";

/** All of a BERT, as plain data. */
export interface BertData {
  shape: BertShape;
  vocabulary: PieceVocabulary;
  weights: Weights;
}

/** Gives the path of one of a model's files, such as `config.json`. */
export type ModelFiles = (name: string) => string;

const MAX_TEXT_BYTES = 50 * MEGABYTE;
const size = z.int().positive();

const CONFIG = z.object({
  model_type: z.literal("bert").optional(),
  hidden_act: z.literal("gelu").optional(),
  position_embedding_type: z.literal("absolute").optional(),
  is_decoder: z.literal(false).optional(),
  vocab_size: size,
  max_position_embeddings: size.min(3),
  hidden_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  intermediate_size: size,
  layer_norm_eps: z.number().default(1e-12),
}).refine((config) => config.hidden_size % config.num_attention_heads === 0, {
  path: ["num_attention_heads"],
  message: "expected a divisor of hidden_size",
});
const TOKENISER = z.object({
  normalizer: z.object({ lowercase: z.boolean(), strip_accents: z.boolean().nullable() }),
  model: z.object({ vocab: z.record(z.string(), z.int().nonnegative()) }),
});
const TOKENISER_CONFIG = z.object({
  do_lower_case: z.boolean().default(true),
  strip_accents: z.boolean().nullable().default(null),
});

async function readJson<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  const text = await readText(path, MAX_TEXT_BYTES);
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0]! : undefined;
    if (!issue) throw new InputError(path, `this is not JSON (${messageOf(error)})`);
    throw new InputError(path, `this is not a plain BERT's (${issue.path.join(".")}: ${issue.message})`);
  }
}

async function readVocabulary(files: ModelFiles, most: number): Promise<PieceVocabulary> {
  const isListed = existsSync(files("vocab.txt")) && !existsSync(files("tokenizer.json"));
  const path = files(isListed ? "vocab.txt" : "tokenizer.json");
  let vocabulary: PieceVocabulary;
  if (isListed) {
    const options = files("tokenizer_config.json");
    const config = existsSync(options)
      ? await readJson(options, TOKENISER_CONFIG)
      : TOKENISER_CONFIG.parse({});
    const pieces = splitLines((await readText(path, MAX_TEXT_BYTES)).replace(/[\r\n]+$/, ""));
    vocabulary = { pieces, lowerCase: config.do_lower_case, stripAccents: config.strip_accents };
  } else {
    const { normalizer, model } = await readJson(path, TOKENISER), pieces: string[] = [];
    for (const [piece, id] of Object.entries(model.vocab)) pieces[Math.min(id, most)] = piece;
    const listed = Array.from(pieces, (piece) => piece ?? "");
    vocabulary = { pieces: listed, lowerCase: normalizer.lowercase, stripAccents: normalizer.strip_accents };
  }
  const missing = Object.values(SPECIAL_PIECES).find((piece) => !vocabulary.pieces.includes(piece));
  if (missing) throw new InputError(path, `it has no ${missing}`);
  if (vocabulary.pieces.length > most) {
    throw new InputError(path, `it has more than the model's ${most} pieces`);
  }
  return vocabulary;
}

function transposed({ shape, values }: StoredTensor): Float32Array {
  const [rows, columns] = shape as [number, number], from = values(), to = new Float32Array(from.length);
  // A few rows at a time, which stay in the processor's cache.
  for (let first = 0; first < rows; first += 16) {
    const end = Math.min(rows, first + 16);
    for (let j = 0; j < columns; j++) {
      for (let i = first; i < end; i++) to[j * rows + i] = from[i * columns + j]!;
    }
  }
  return to;
}

async function readWeights(path: string, monitor: Monitor): Promise<Weights> {
  const weights: Weights = new Map(), tensors = await readSafetensors(path), total = tensors.size;
  let done = 0;
  for (const [stored, tensor] of tensors) {
    await tick(monitor, { task: "Reading BERT", done: ++done, total, unit: "tensors" });
    const name = stored.replace(/^bert\./, "").replace(/\.gamma$/, ".weight").replace(/\.beta$/, ".bias");
    if (!/^(embeddings|encoder|cls\.predictions\.(bias|transform))/.test(name)) continue;
    // Every piece is in the first segment.
    if (name.includes("token_type")) weights.set(name, tensor.values().slice(0, tensor.shape[1]));
    else if (name.startsWith("embeddings") || tensor.shape.length !== 2) weights.set(name, tensor.values());
    else weights.set(name, transposed(tensor));
  }
  return weights;
}

export async function readBert(files: ModelFiles, monitor: Monitor = {}): Promise<BertData> {
  const config = await readJson(files("config.json"), CONFIG), path = files("model.safetensors");
  const shape = {
    pieces: config.vocab_size,
    positions: config.max_position_embeddings,
    width: config.hidden_size,
    layers: config.num_hidden_layers,
    heads: config.num_attention_heads,
    inner: config.intermediate_size,
    epsilon: config.layer_norm_eps,
  };
  const vocabulary = await readVocabulary(files, shape.pieces), weights = await readWeights(path, monitor);
  const rows = {
    "embeddings.word_embeddings.weight": shape.pieces,
    "embeddings.position_embeddings.weight": shape.positions,
    [`encoder.layer.${shape.layers - 1}.output.dense.weight`]: shape.inner,
  };
  for (const [name, count] of Object.entries(rows)) {
    if (weights.get(name)?.length === count * shape.width) continue;
    throw new InputError(path, `it has no ${name} of the size that config.json gives`);
  }
  return { shape, vocabulary, weights };
}
