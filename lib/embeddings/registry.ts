import { named } from "../base/errors.ts";
import { bert } from "./bert/mod.ts";
import { elmo } from "./elmo/mod.ts";
import type { EmbeddingKind } from "./embedding.ts";
import { randomKind } from "./random.ts";

/** Every embedding that `--embedding` can name. */
export const EMBEDDINGS: readonly EmbeddingKind[] = [
  randomKind("uniform"),
  randomKind("normal"),
  randomKind("cauchy"),
  elmo,
  bert,
];

export function embeddingNamed(name: string): EmbeddingKind {
  return named("embedding", name, EMBEDDINGS);
}
