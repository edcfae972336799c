import { existsSync } from "node:fs";
import { InputError } from "../../base/errors.ts";
import { readText, writeAtomically } from "../../base/files.ts";
import { correctionsIn, holdsCorrections } from "../../files/corrections.ts";
import { fileSource } from "../../files/file_source.ts";
import { isWorkbookName } from "../../files/text_column.ts";
import type { Document, LabelledDocument } from "../document.ts";
import { documentsOfSheet } from "./corrections/mod.ts";
import { formatUsJson, formatWnutJson, joinByIndex, parseJson } from "./json.ts";
import { MAX_DATASET_BYTES } from "./limits.ts";
import { formatNorm, formatUsText, parseLines } from "./lines.ts";

export { formatNorm };
/** A format of labelled files. */
export type Format = "norm" | "us-text" | "wnut-json" | "us-json";

/** Reads the tokens of a file in any of the four formats, ignoring its labels. */
export function readDocuments(path: string): Promise<Document[]> {
  return read(path, false);
}

/**
 * Reads a labelled file in any of the four formats, which is told from its content. Of US JSON's two files,
 * `NAME_data.json` and `NAME_truth.json`, either may be named. A sheet of raw and corrected texts is aligned.
 *
 * ```ts
 * await Deno.writeTextFile("one.norm", "ee\temployee\nfell\tfell\n");
 * console.assert(canonicalText((await readLabelled("one.norm"))[0]!) === "employee fell");
 * ```
 */
export async function readLabelled(path: string): Promise<LabelledDocument[]> {
  if (await holdsCorrections(fileSource(path))) {
    return await documentsOfSheet(path, (await correctionsIn(fileSource(path))).rows);
  }
  return await read(path, true) as LabelledDocument[];
}

/** Writes documents whole or not at all. For `us-json`, `path` ends in `_data.json` or `_truth.json`. */
export async function writeDocuments(
  path: string,
  documents: readonly LabelledDocument[],
  { format = path.toLowerCase().endsWith(".json") ? "wnut-json" : "norm" }: { format?: Format } = {},
): Promise<void> {
  if (format !== "us-json") {
    const formatters = { "norm": formatNorm, "us-text": formatUsText, "wnut-json": formatWnutJson };
    return await writeAtomically(path, formatters[format](documents));
  }
  if (!US_JSON_SIDE.test(path)) {
    throw new InputError(path, "US JSON's name must end in _data.json or _truth.json");
  }
  for (const [side, content] of Object.entries(formatUsJson(documents))) {
    await writeAtomically(path.replace(US_JSON_SIDE, side), content);
  }
}

const US_JSON_SIDE = /(data|truth)(?=\.json$)/i;

async function read(path: string, labelled: boolean): Promise<Document[]> {
  if (isWorkbookName(path)) {
    throw new InputError(
      path,
      "a workbook of tokens is no dataset yet; `data check --out` makes one from a draft",
    );
  }
  const text = await readText(path, MAX_DATASET_BYTES);
  // A token may be "[", so a bracket alone does not make a file JSON.
  const isJson = /\.json$/i.test(path) || /^\s*(\[\s*)?\{\s*"/.test(text);
  const documents = text.trim() === ""
    ? []
    : isJson
    ? await readJson(path, text, labelled)
    : parseLines(path, text, labelled);
  if (documents.length === 0) throw new InputError(path, "this file holds no documents");
  return documents;
}

async function readJson(path: string, text: string, labelled: boolean): Promise<Document[]> {
  const entries = parseJson(path, text);
  const lacksInput = entries.every(({ input }) => !input),
    lacksOutput = entries.every(({ output }) => !output);
  const partner = path.replace(US_JSON_SIDE, lacksInput ? "data" : "truth");
  if ((lacksInput || labelled && lacksOutput) && partner !== path && existsSync(partner)) {
    joinByIndex(path, entries, partner, parseJson(partner, await readText(partner, MAX_DATASET_BYTES)));
  }
  return entries.map(({ place, input, output }) => {
    const missing = (key: string, file: string): InputError =>
      new InputError(path, `no "${key}" here, nor in a NAME_${file}.json beside this file`, place());
    if (!input) throw missing("input", "data");
    if (!labelled) return { tokens: input };
    if (!output) throw missing("output", "truth");
    if (input.length !== output.length) {
      throw new InputError(path, `${input.length} tokens but ${output.length} labels`, place());
    }
    return { tokens: input, labels: output };
  });
}
