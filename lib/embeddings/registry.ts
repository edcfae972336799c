import type { EmbeddingKind } from "./embedding.ts";
import { randomKind } from "./random.ts";

/** Every embedding that `--embedding` can name. */
export const EMBEDDINGS: readonly EmbeddingKind[] = [
  randomKind("uniform"),
  randomKind("normal"),
  randomKind("cauchy"),
];
