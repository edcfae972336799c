/** The rows that the trees learn from. What a row knows of the labels comes from the other folds alone. */
import { range } from "../../base/collections.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { randomStream, shuffled } from "../../base/random.ts";
import type { Convention } from "../../data/convention.ts";
import { type LabelledDocument, mapDocument } from "../../data/document.ts";
import type { Question } from "../../learn/boosting.ts";
import type { Background } from "./background.ts";
import { CASE_FEATURES, Caser, countCases } from "./casing.ts";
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
  without: readonly string[];
  seed: number;
  monitor: Monitor;
}

export function lowerCased(documents: readonly LabelledDocument[]): LabelledDocument[] {
  return documents.map((document) => mapDocument(document, (text) => text.toLowerCase()));
}

/** The examples for choosing words and, if labels are cased, for choosing how to write them. */
export async function foldExamples(
  documents: readonly LabelledDocument[],
  background: Background,
  { convention, folds, without, seed, monitor }: FoldOptions,
): Promise<{ words: Examples; cases: Examples }> {
  const order = shuffled(documents, randomStream(seed, "folds")), lower = lowerCased(order);
  const cases: Examples = { rows: new RowBuffer(CASE_FEATURES), questions: [] };
  let words: Examples | undefined;
  for (const fold of range(folds)) {
    const isOther = (_: unknown, d: number): boolean => d % folds !== fold;
    const memory = new Memory(remember(lower.filter(isOther), background.data));
    const reader = new Reader(new Proposer(background, memory, without), convention, without);
    const caser = convention.case === "cased" && new Caser(countCases(order.filter(isOther)), background);
    words ??= { rows: new RowBuffer(reader.names.length), questions: [] };
    for (let d = fold; d < order.length && words.rows.count < MOST_ROWS * (fold + 1) / folds; d += folds) {
      const page = reader.page(order[d]!.tokens);
      for (const { start, end, label: written } of spansOf(order[d]!)) {
        if (page.entries[start]!.isPlaceholder) continue;
        const label = written.toLowerCase(), choices = reader.choices(page, start, words.rows);
        ask(words, choices, (choice) => choice.end === end && choice.option.text === label);
        if (caser) {
          ask(cases, caser.forms(page, { start, end, label }, cases.rows), (form) => form === written);
        }
      }
      await tick(monitor, { task: "Finding candidates", done: fold, total: folds, unit: "folds" });
    }
  }
  await tick(monitor, { task: "Finding candidates", done: folds, total: folds, unit: "folds" });
  return { words: words!, cases };
}

/** Makes a question of the rows that were just added. */
function ask<T>({ rows, questions }: Examples, options: readonly T[], isRight: (option: T) => boolean): void {
  const size = options.length;
  if (size > 1) questions.push({ start: rows.count - size, size, answer: options.findIndex(isRight) });
}
