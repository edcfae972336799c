/** The project's sample as a raw spreadsheet, for a reader who has brought no file. */
import { join } from "node:path";
import { writeAtomically } from "../../base/files.ts";
import { loadDataset } from "../../data/dataset.ts";
import { writtenCell } from "../../files/delimited.ts";
import { type FileChoice, sampleFolder } from "./folder.ts";

function typed(tokens: readonly string[]): string {
  return tokens.filter(Boolean).join(" ").replace(/ (?=[.,;:!?)](?: |$))|(?<=\() |(?<=#) (?=\d)/g, "");
}

/** Writes the sample's documents as text, without their labels. */
export async function sampleChoice(): Promise<FileChoice> {
  const { train, test } = await loadDataset("sample"), path = join(sampleFolder(), "original", "sample.csv");
  const rows = [...train, ...test].map(({ tokens }, i) => `R${i + 1},${writtenCell(typed(tokens), ",")}\n`);
  await writeAtomically(path, `id,report\n${rows.join("")}`);
  return { path, column: ["report"] };
}

/** What stands in for a reader's corrections: the test documents, since the default model has learned from the rest. */
export async function sampleCorrections(): Promise<[raw: string, right: string][]> {
  const { test } = await loadDataset("sample");
  return test.map(({ tokens, labels }) => [typed(tokens), typed(labels)]);
}
