import { LexnormError } from "../base/errors.ts";
import type { WordPoint } from "../embeddings/projection.ts";
import type { RunRecord } from "../experiments/record.ts";
import { Model } from "../models/model.ts";
import type { Figure, FigureOptions } from "../display/figure.ts";
import { scatterPlot } from "../display/plots.ts";
import { correctionOf } from "./explorers/map_picture.ts";

/** The title and size of an embedding's figure, and which vectors it shows. */
export interface EmbeddingMapOptions extends FigureOptions {
  /** Of a run or a model: its vectors before training, or after it (the default). */
  when?: "before" | "after";
}

async function pointsOf(source: RunRecord | Model, when: "before" | "after"): Promise<WordPoint[]> {
  const { tsne } = source instanceof Model ? await source.artefacts() : source.artefacts;
  const points = (tsne as Record<string, WordPoint[]> | undefined)?.[when];
  if (points) return points;
  throw new LexnormError(
    "There is no t-SNE of word vectors here: it takes a word-level run or a newly trained model.",
  );
}

/**
 * The paper's Figures 3 and 4: a t-SNE of the commonest errors, in red, each joined to its correction, in blue.
 *
 * ```ts
 * const run = await storedRun({ dataset: "us-accidents-1k", embedding: "elmo" });
 * console.log(await embeddingMap(run, { title: "Figure 4" }));
 * ```
 */
export async function embeddingMap(
  source: RunRecord | Model | readonly WordPoint[],
  { when = "after", ...options }: EmbeddingMapOptions,
): Promise<Figure> {
  const points = "length" in source ? source : await pointsOf(source, when);
  const joins = points.map((point, i) => [i, correctionOf(points, point)] as const).filter(([, j]) => j >= 0);
  return scatterPlot(
    points.map(({ word, erroneous, x, y }) => ({
      x,
      y,
      label: word,
      group: erroneous ? "erroneous" : "correct",
    })),
    {
      ...options,
      x: "t-SNE, first axis",
      y: "t-SNE, second axis",
      groups: ["correct", "erroneous"],
      joins,
      joinsName: "error to correction",
    },
  );
}
