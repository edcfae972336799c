import { named } from "../base/errors.ts";
import { bert } from "./bert/mod.ts";
import { elmo } from "./elmo/mod.ts";
import { COOCCURRENCE_KINDS } from "./cooccurrence/kinds.ts";
import type { EmbeddingKind } from "./embedding.ts";
import { randomKind } from "./random.ts";
import { fastText, word2vec } from "./skipgram/kinds.ts";
import { vectorFile } from "./vectors/kind.ts";

/** Every embedding that `--embedding` can name. */
export const EMBEDDINGS: readonly EmbeddingKind[] = [
  randomKind("uniform"),
  randomKind("normal"),
  randomKind("cauchy"),
  ...COOCCURRENCE_KINDS,
  word2vec,
  fastText,
  vectorFile,
  elmo,
  bert,
];

export function embeddingNamed(name: string): EmbeddingKind {
  return named("embedding", name, EMBEDDINGS);
}
