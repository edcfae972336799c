/** The points of Figures 3 and 4: where a tagger's word vectors lie before its training, and after. */
import type { LabelledDocument } from "../../data/document.ts";
import type { Job } from "../../data/job.ts";
import type { Embedding, Words } from "../../embeddings/embedding.ts";
import { meanVectors, projectWords, shownWords, type WordPoint } from "../../embeddings/projection.ts";

/** Notes the vectors as they are now. Call what it returns after training; the slow t-SNE waits until then. */
export async function startMaps(
  embedding: Embedding,
  documents: readonly LabelledDocument[],
  inputs: readonly Words[],
  { convention, seed }: Job,
): Promise<() => Promise<{ before: WordPoint[]; after: WordPoint[] }>> {
  const shown = shownWords(documents, convention), words = shown.map(({ word }) => word);
  const vectors = (): Promise<Float32Array[]> => meanVectors(embedding, words, inputs);
  const first = await vectors();
  return async () => {
    const before = await projectWords(shown, first, seed), learned = embedding.parameters.size > 0;
    return { before, after: learned ? await projectWords(shown, await vectors(), seed) : before };
  };
}
