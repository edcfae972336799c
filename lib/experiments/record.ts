/** What is stored of a run: enough for its scores, intervals and error analysis, with no weights and no running text. */
import { Vocabulary } from "../base/collections.ts";
import { LexnormError } from "../base/errors.ts";
import type { CurvePoint } from "../base/monitor.ts";
import type { Document, LabelledDocument } from "../data/document.ts";
import type { BackendName } from "../engine/backend.ts";
import type { Interval } from "../evaluation/bootstrap.ts";
import type { Metric, Scores } from "../evaluation/metrics.ts";
import type { Config } from "../models/recipe.ts";

export const RECORD = { name: "run record", format: 1 };

/** The model alone, or with these post-processors. The last two are there only if the run trained a flagger. */
export const STAGES = ["model", "dictionary", "flagger", "dictionary,flagger"] as const;
/** One of `STAGES`. */
export type Stage = typeof STAGES[number];
/** A value for each stage that a run has. */
export type ByStage<T> = { model: T; dictionary: T } & Partial<Record<Stage, T>>;

/** Where one labelling differs from another. */
export interface Differences {
  /** The distinct labels that `edits` refers to. */
  labels: string[];
  /**
   * Three numbers for each difference: how many documents on from the last one it is, its position in the document,
   * and its label's index, or -1 for the token itself.
   */
  edits: number[];
}

/** All that is stored of one run. */
export interface RunRecord {
  /** The version of this layout. */
  format: number;
  /** Derives from the configuration, the versions and the checksums. */
  id: string;
  /** `split` says which documents were scored. */
  config: Config & { split: "test" | "dev" };
  /** The version of each part that it used. */
  versions: Record<string, number>;
  /** The hashes of the data that it read. */
  checksums: Record<string, string>;
  /** On the documents of `config.split`. */
  scores: ByStage<Scores>;
  /** 95% bootstrap intervals over the scored documents. */
  intervals: ByStage<Record<Metric, Interval>>;
  /** Its learning curve; empty for a system without one. */
  curve: CurvePoint[];
  /** The model's differences from the tokens, and each other stage's from the model. */
  predictions: ByStage<Differences>;
  /** Small named JSON values, such as t-SNE points. */
  artefacts: Record<string, unknown>;
  /** Of the training, since it last started or went on from a checkpoint. `cpuSeconds` adds up all its threads. */
  seconds: number;
  /** The processor time of the training. */
  cpuSeconds: number;
  /** Null for a system that uses no tensors. */
  backend: BackendName | null;
  /** What it was trained on, in words. */
  device: string;
  /** Of the code that trained it, where that is known. */
  commit: string | null;
}

export function differences(from: readonly Document[], to: readonly LabelledDocument[]): Differences {
  const labels = new Vocabulary(), edits: number[] = [];
  let last = 0;
  to.forEach((document, d) => {
    const before = from[d]!.labels ?? document.tokens;
    document.labels.forEach((label, i) => {
      if (label === before[i]) return;
      edits.push(d - last, i, label === document.tokens[i] ? -1 : labels.add(label));
      last = d;
    });
  });
  return { labels: labels.items, edits };
}

/**
 * The labels that a run predicted for the documents that it was scored on.
 *
 * ```ts
 * const run = await storedRun({ dataset: "sample", system: "char-gru", flagger: true });
 * console.log(predictionsOf(run, (await loadDataset("sample")).test, "dictionary")[0]);
 * ```
 */
export function predictionsOf(
  record: RunRecord,
  scored: readonly Document[],
  stage: Stage = "model",
): LabelledDocument[] {
  const documents = scored.map(({ tokens }) => ({ tokens, labels: [...tokens] }));
  for (const name of new Set<Stage>(["model", stage])) {
    const stored = record.predictions[name];
    if (!stored) throw new LexnormError(`The run ${record.id} has no flagger.`);
    for (let k = 0, d = 0; k < stored.edits.length; k += 3) {
      const [step, i, label] = stored.edits.slice(k, k + 3) as [number, number, number];
      const document = documents[d += step];
      if (!document || i >= document.tokens.length) {
        throw new LexnormError(`These are not the documents that the run ${record.id} was scored on.`);
      }
      document.labels[i] = stored.labels[label] ?? document.tokens[i]!;
    }
  }
  return documents;
}
