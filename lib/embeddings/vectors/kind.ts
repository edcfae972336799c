/** The embedding that `--embedding FILE` selects. */
import { InputError, LexnormError } from "../../base/errors.ts";
import { type ValuesOf, whole } from "../../base/settings.ts";
import { inputForm } from "../../data/convention.ts";
import type { EmbeddingKind } from "../embedding.ts";
import { staticEmbedding } from "../static.ts";
import { readVectors } from "./files.ts";
import {
  coverageOf,
  restoreScaled,
  type ScaledState,
  scaledVectors,
  SCALING_SETTINGS,
  steadyTagger,
} from "./scaled.ts";

const SETTINGS = {
  keep: whole("how many of the file's first words the model keeps, besides its training words", 50_000, [
    0,
    1e8,
  ]),
  ...SCALING_SETTINGS,
};

export const vectorFile: EmbeddingKind = staticEmbedding<ValuesOf<typeof SETTINGS>, ScaledState>({
  name: "vectors",
  version: 1,
  settings: SETTINGS,
  uses: () => ["vectors"],
  taggerSettings: steadyTagger,
  async build(job) {
    const { convention, monitor } = job, path = job.resources.files.vectors;
    if (!path) throw new LexnormError("To use a vector file, give its path as the embedding.");
    const words = job.documents.flatMap(({ tokens }) => tokens.map((token) => inputForm(token, convention)));
    const wanted = words.flatMap((word) => [word, word.toLowerCase()]);
    const table = await readVectors(path, {
      first: job.settings.keep,
      wanted,
      case: convention.case,
      monitor,
    });
    const coverage = coverageOf(table, job),
      percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
    if (!words.some((word) => table.has(word))) {
      throw new InputError(path, "it has none of the training words");
    }
    await monitor.notice?.(
      `Coverage: ${path} has vectors for ${percent(coverage.tokens)} of the training tokens, and ` +
        `${
          percent(coverage.words)
        } of the distinct ones. The model keeps ${table.words.length} words of ${table.width} numbers.`,
    );
    return scaledVectors(table, job);
  },
  restore: (state) => Promise.resolve(restoreScaled(state)),
});
