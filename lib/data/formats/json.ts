/** The two JSON formats: WNUT's, with `input` and `output` together, and US Accidents', with a file for each. */
import { InputError, messageOf, quote } from "../../base/errors.ts";
import { splitLines } from "../../base/files.ts";
import type { LabelledDocument } from "../document.ts";
import { MAX_DOCUMENT_TOKENS } from "./limits.ts";
import { tidyLabel } from "./lines.ts";

/** One document of a JSON file, which may hold only one side. */
export interface JsonEntry {
  /** Where it is, for messages. */
  place: () => string;
  index?: string;
  input?: string[];
  output?: string[];
}

export function parseJson(file: string, text: string): JsonEntry[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    const offset = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? NaN);
    const cause = messageOf(error).replace(/ (in JSON )?at position.*/s, "").replace(/\s+/g, " ");
    throw new InputError(
      file,
      `this is not valid JSON (${cause})`,
      lineAt(text, offset || firstBadOffset(text)),
    );
  }
  if (!Array.isArray(parsed)) {
    throw new InputError(file, 'expected a list of documents with "input" and "output"', 1);
  }
  return parsed.map((item: unknown, i) => {
    const place = (): string => `line ${lineAt(text, itemOffset(text, i))} (document ${i + 1})`;
    const refuse = (reason: string): InputError => new InputError(file, reason, place());
    const fields = new Map(
      Object.entries(item ?? {}).map(([key, value]) => [key.trim().toLowerCase(), value]),
    );
    const strings = (key: string): string[] | undefined => {
      const value: unknown = fields.get(key);
      if (value === undefined || Array.isArray(value) && value.every((s) => typeof s === "string")) {
        return value;
      }
      throw refuse(`"${key}" must be a list of strings`);
    };
    const input = strings("input"), output = strings("output")?.map(tidyLabel);
    if (!input && !output) throw refuse('expected an object with "input" and "output"');
    if (input?.length === 0) throw refuse("this document has no tokens");
    if (input && input.length > MAX_DOCUMENT_TOKENS) {
      throw refuse(`over the limit of ${MAX_DOCUMENT_TOKENS} tokens`);
    }
    const bad = input?.find((token) => token.trim() === "" || /[\t\r\n]/.test(token));
    if (bad !== undefined) throw refuse(`the token ${quote(bad)} is blank, or holds a tab or a line break`);
    return { place, index: fields.has("index") ? String(fields.get("index")) : undefined, input, output };
  });
}

function lineAt(text: string, offset: number): number {
  return splitLines(text.slice(0, offset)).length;
}

/** V8 gives no position for an unexpected token, so this bisects for the shortest start that has one. */
function firstBadOffset(text: string): number {
  let good = 0, bad = text.length;
  while (bad - good > 1) {
    const middle = good + bad >>> 1;
    try {
      JSON.parse(text.slice(0, middle));
      good = middle;
    } catch (error) {
      if (messageOf(error).startsWith("Unexpected token")) bad = middle;
      else good = middle;
    }
  }
  return good;
}

/** Where the nth item of a valid JSON list starts. */
function itemOffset(text: string, item: number): number {
  let depth = 0, seen = -1;
  for (const { 0: mark, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|[[\]{},]/g)) {
    if (mark === "[" || mark === "{") depth++;
    if (mark === "]" || mark === "}") depth--;
    if (depth === 1 && (mark === "," || mark === "[") && ++seen === item) {
      return index + 1 + text.slice(index + 1).search(/\S/);
    }
  }
  return 0;
}

/** Gives each entry the side that it lacks, from the partner file's entry with the same `index`. */
export function joinByIndex(
  file: string,
  entries: JsonEntry[],
  partnerFile: string,
  partners: JsonEntry[],
): void {
  const byIndex = new Map<string | undefined, JsonEntry>();
  for (const partner of partners) {
    if (partner.index === undefined || byIndex.has(partner.index)) {
      throw new InputError(partnerFile, 'every document needs its own "index"', partner.place());
    }
    byIndex.set(partner.index, partner);
  }
  for (const entry of entries) {
    const partner = byIndex.get(entry.index);
    if (!partner) {
      throw new InputError(file, `${partnerFile} has no document with this "index"`, entry.place());
    }
    entry.input ??= partner.input;
    entry.output ??= partner.output;
  }
}

function formatList(items: readonly object[]): string {
  return `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]\n`;
}

export function formatWnutJson(documents: readonly LabelledDocument[]): string {
  return formatList(documents.map(({ tokens, labels }, index) => ({ index, input: tokens, output: labels })));
}

/** The contents of the `_data` and the `_truth` file. A deletion is one space. */
export function formatUsJson(documents: readonly LabelledDocument[]): { data: string; truth: string } {
  return {
    data: formatList(documents.map(({ tokens }, index) => ({ index, input: tokens }))),
    truth: formatList(
      documents.map(({ labels }, index) => ({ index, output: labels.map((label) => label || " ") })),
    ),
  };
}
