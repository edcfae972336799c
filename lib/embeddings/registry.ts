import { named } from "../base/errors.ts";
import type { EmbeddingKind } from "./embedding.ts";
import { randomKind } from "./random.ts";

/** Every embedding that `--embedding` can name. */
export const EMBEDDINGS: readonly EmbeddingKind[] = [
  randomKind("uniform"),
  randomKind("normal"),
  randomKind("cauchy"),
];

export function embeddingNamed(name: string): EmbeddingKind {
  return named("embedding", name, EMBEDDINGS);
}
