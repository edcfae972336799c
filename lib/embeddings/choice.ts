/** From what the user calls an embedding to its kind. */
import { existsSync } from "node:fs";
import { LexnormError } from "../base/errors.ts";
import { type ChosenEmbedding, concatenation, membersOf } from "./concat.ts";
import type { EmbeddingKind } from "./embedding.ts";
import type { EmbeddingChoice } from "./random.ts";
import { embeddingNamed, EMBEDDINGS } from "./registry.ts";

/** A name, the path of a vector file, several of those with `+` between them, a choice with settings, or a kind. */
export type EmbeddingOption = string | EmbeddingChoice | EmbeddingKind;

export function chooseEmbedding(asked: EmbeddingOption): ChosenEmbedding {
  if (typeof asked === "object" && "build" in asked) {
    return { kind: asked, file: membersOf({ kind: asked }).find(({ file }) => file)?.file };
  }
  const { name, settings } = typeof asked === "object" ? asked : { name: asked, settings: {} };
  const isListed = EMBEDDINGS.some((kind) => kind.name === name.toLowerCase());
  if (name.includes("+") && !existsSync(name)) {
    return { ...chooseEmbedding(concatEmbeddings(...name.split("+").map((each) => each.trim()))), settings };
  }
  return !isListed && (/[./]/.test(name) || existsSync(name))
    ? { kind: embeddingNamed("vectors"), settings, file: name }
    : { kind: embeddingNamed(name), settings };
}

/**
 * Two or more embeddings side by side. A member's setting is `embedding.NAME.KEY`. For ours, the text
 * `"normal+fasttext"` is the same.
 *
 * ```ts
 * const embedding = concatEmbeddings("normal", randomEmbedding("cauchy", { width: 8, frozen: true }));
 * console.assert(embedding.name === "normal+cauchy");
 * ```
 */
export function concatEmbeddings(...embeddings: EmbeddingOption[]): EmbeddingKind {
  if (embeddings.length < 2) throw new LexnormError("A concatenation needs at least two embeddings.");
  const kind = concatenation(embeddings.map(chooseEmbedding));
  if (new Set(kind.members.map(({ file }) => file).filter(Boolean)).size > 1) {
    throw new LexnormError("A concatenation may read only one vector file.");
  }
  return kind;
}
