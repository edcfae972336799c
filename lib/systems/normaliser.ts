import { callChecked, DOCUMENTS, type Parameter } from "../base/arguments.ts";
import { checkOptions } from "../base/options.ts";
import type { Convention } from "../data/convention.ts";
import type { Document, LabelledDocument } from "../data/document.ts";
import { type Edit, labelsOf } from "./edit.ts";

/** Which of a normaliser's edits are applied. */
export interface PredictOptions {
  /** Edits less sure than this are held back. */
  minConfidence?: number;
}

const OPTIONS: Parameter = { name: "options", shape: [{ fields: {} }] };

/** Proposes edits to tokenised documents. A system trains one; a post-processor wraps one. */
export abstract class Normaliser {
  /** `convention` is that of its training set. */
  constructor(readonly convention: Convention) {}

  /** For each document, its edits in order. They never overlap. */
  abstract propose(documents: readonly Document[]): Promise<Edit[][]>;

  /** The documents with the labels that the edits imply. Any labels that they had are ignored. */
  async predict(documents: readonly Document[], options: PredictOptions = {}): Promise<LabelledDocument[]> {
    return await callChecked("predict", [DOCUMENTS, OPTIONS], [documents, options], () => {
      checkOptions("predict", options, ["minConfidence"]);
      return predictionsOf(this, documents, options);
    });
  }
}

async function predictionsOf(
  normaliser: Normaliser,
  documents: readonly Document[],
  { minConfidence = 0 }: PredictOptions,
): Promise<LabelledDocument[]> {
  const edits = await normaliser.propose(documents);
  return documents.map(({ tokens }, d) => ({
    tokens,
    labels: labelsOf(tokens, edits[d]!.filter((edit) => edit.confidence >= minConfidence)),
  }));
}

/** The normaliser that a system trains. */
export abstract class TrainedNormaliser<State = unknown> extends Normaliser {
  /** All that its system's `restore` needs: plain objects, arrays, Maps and typed arrays. */
  abstract state(): Promise<State>;

  /** Frees memory that the garbage collector can't see, such as tensors. */
  dispose(): void {}
}
