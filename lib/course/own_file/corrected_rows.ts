/** The rows that the reader has corrected, in a workbook that they may edit too. */
import { InputError } from "../../base/errors.ts";
import { isFile, keepCopy, writeAtomically } from "../../base/files.ts";
import { type Correction, correctionsIn } from "../../files/corrections.ts";
import { fileSource } from "../../files/file_source.ts";
import { newWorkbook } from "../../files/new_workbook.ts";
import type { ByteSource } from "../../files/source.ts";
import { textsOf } from "../../files/texts.ts";

/** The right form of each raw text. */
export type RightForms = Map<string, string>;

export const HEADINGS_ADVICE = "head its two columns raw and corrected";

/** Whether a sheet was refused because its headings don't say which column is which. */
export function needsHeadings(error: unknown): boolean {
  return error instanceof InputError && error.reason.includes("--right");
}

export function correctionsWorkbook(forms: Iterable<readonly [raw: string, right: string]>): Uint8Array {
  return newWorkbook("corrections.xlsx", {
    name: "corrections",
    columns: ["raw", "corrected"].map((heading) => ({ heading, width: 90, isText: true })),
    rows: Array.from(forms, (cells) => ({ cells })),
  });
}

export function formsOf(rows: readonly Correction[]): RightForms {
  return new Map(rows.flatMap(({ raw, right }) => right ? [[raw, right]] : []));
}

/** The corrected rows of any sheet. One with none is refused. */
export async function formsIn(sheet: ByteSource): Promise<RightForms> {
  return formsOf((await correctionsIn(sheet)).rows);
}

/** The corrected rows of our own workbook, which may be missing or have none. */
export async function readForms(path: string): Promise<RightForms> {
  if (!isFile(path)) return new Map();
  const corrected = await textsOf(fileSource(path), { column: "corrected" });
  return corrected.some(({ text }) => text.trim()) ? await formsIn(fileSource(path)) : new Map();
}

/**
 * Adds corrections; an empty one takes its row out. The workbook is first kept under another name, which is returned,
 * if it holds more than its pairs, or if corrections that came `fromSheet` replace some.
 */
export async function addForms(
  path: string,
  added: RightForms,
  { fromSheet = false } = {},
): Promise<string | undefined> {
  const forms = await readForms(path), asRead = correctionsWorkbook(forms);
  const replaces = fromSheet && [...added].some(([raw, right]) => (forms.get(raw) ?? right) !== right);
  for (const [raw, right] of added) right ? forms.set(raw, right) : forms.delete(raw);
  const bytes = correctionsWorkbook(forms), kept = await keepCopy(path, replaces ? bytes : asRead);
  await writeAtomically(path, bytes);
  return kept;
}
