/** The rows that the trees learn from. What a row knows of the labels comes from the other folds alone. */
import { type Monitor, tick } from "../../base/monitor.ts";
import { randomStream, shuffled } from "../../base/random.ts";
import type { Convention } from "../../data/convention.ts";
import type { LabelledDocument } from "../../data/document.ts";
import type { Question } from "../../learn/boosting.ts";
import { crossFolds } from "../../learn/folds.ts";
import type { Background } from "./background.ts";
import { countCases } from "./case_counts.ts";
import { Caser } from "./casing.ts";
import type { Design } from "./design.ts";
import { Memory, remember, spansOf } from "./memory.ts";
import { Proposer } from "./propose.ts";
import { Reader } from "./reader.ts";
import { RowBuffer } from "./rows.ts";

/** Past this many rows, further documents add to the memory but not to what the trees learn from. */
const MOST_ROWS = 600_000;

export interface Examples {
  rows: RowBuffer;
  questions: Question[];
}

export interface FoldOptions {
  convention: Convention;
  folds: number;
  design: Design;
  seed: number;
}

/** For each fold, its documents and what reads them. */
export function* heldOutFolds(
  documents: readonly LabelledDocument[],
  background: Background,
  { convention, folds, design, seed }: FoldOptions,
): Generator<{ heldOut: LabelledDocument[]; reader: Reader; caser?: Caser }> {
  for (const { kept, heldOut } of crossFolds(shuffled(documents, randomStream(seed, "folds")), folds)) {
    const memory = new Memory(remember(kept, background.data));
    const reader = new Reader(new Proposer(background, memory, design), convention, design.features);
    const caser = convention.case === "cased"
      ? new Caser(countCases(kept), background, design.caseFeatures)
      : undefined;
    yield { heldOut, reader, caser };
  }
}

/** The examples for choosing words and, if labels are cased, for choosing how to write them. */
export async function foldExamples(
  documents: readonly LabelledDocument[],
  background: Background,
  options: FoldOptions,
  monitor: Monitor,
): Promise<{ words: Examples; cases: Examples }> {
  const words: Examples = { rows: new RowBuffer(options.design.features.length), questions: [] };
  const cases: Examples = { rows: new RowBuffer(options.design.caseFeatures.length), questions: [] };
  let done = 0;
  for (const { heldOut, reader, caser } of heldOutFolds(documents, background, options)) {
    const mostRows = MOST_ROWS * (done + heldOut.length) / documents.length;
    for (const document of heldOut) {
      await tick(monitor, {
        task: "Finding candidates",
        done: ++done,
        total: documents.length,
        unit: "documents",
      });
      if (words.rows.count > mostRows) continue;
      const page = reader.page(document.tokens);
      for (const { start, end, label: written } of spansOf(document)) {
        if (page.entries[start]!.isPlaceholder) continue;
        const label = written.toLowerCase(), choices = reader.choices(page, start, words.rows);
        ask(words, choices, (choice) => choice.end === end && choice.option.text === label);
        if (!caser || cases.rows.count > 2 * mostRows) continue;
        ask(cases, caser.forms(page, { start, end, label }, cases.rows), (form) => form === written);
      }
    }
  }
  return { words, cases };
}

/** Makes a question of the rows that were just added. */
function ask<T>({ rows, questions }: Examples, options: readonly T[], isRight: (option: T) => boolean): void {
  const size = options.length;
  if (size > 1) questions.push({ start: rows.count - size, size, answer: options.findIndex(isRight) });
}
