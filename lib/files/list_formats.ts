/** The user's word lists and lists of pairs, from their bytes. */
import Papa from "papaparse";
import { decodeText, MEGABYTE, splitLines } from "../base/bytes.ts";
import { InputError, quote } from "../base/errors.ts";
import { isZip, refuseBinary } from "./binary.ts";
import { findHeader, HEADER_ROWS } from "./header.ts";
import { asSeen, withoutControls } from "./invisible.ts";
import { allBytes, type ByteSource, sourceOf } from "./source.ts";
import { type Answer, DELETION, pairsOfAnswers, termKey, VARIANTS_HEADING, variantsIn } from "./variants.ts";

const MAX_LIST_BYTES = 100 * MEGABYTE;

/** What people head the two columns with, in place of `from` and `to`. */
const OWN_HEADINGS = [
  /^(from|token|term|word|phrase|abbr(ev(iation)?)?\.?|acronym|short(hand)?|misspelling|typo|original|raw|source|find|search|pattern|regex|variant|wrong|incorrect)s?([ _-](form|term|word|text|spelling))?$/i,
  /^(to|label|replace(ment|[ _-]with)?|correct(ion|ed)?|expan(sion|ded)|meaning|definition|full|long|normali[sz]ed|standard|target|substitution|right)s?([ _-](form|term|word|text|spelling))?$/i,
];

/** The header of a list of pairs. One in the user's own words must come before any row that could be a pair. */
function headerOf(all: readonly (readonly string[])[]): ReturnType<typeof findHeader> {
  const rows = all.slice(0, HEADER_ROWS).map((row) => row.map(asSeen));
  const firstFull = rows.findIndex((row) => row.filter(Boolean).length > 1);
  return findHeader(rows, [/^(from|token)$/i, /^(to|label)$/i]) ??
    findHeader(rows.slice(0, firstFull + 1), OWN_HEADINGS);
}

/** A term and its replacement. */
export type Pair = readonly [from: string, to: string];

function linesOf(file: string, bytes: Uint8Array, encoding?: string): string[] {
  refuseBinary(file, bytes);
  return splitLines(decodeText(file, bytes, encoding));
}

/** Reads one term a line, dropping blank lines and the space round each term. */
export async function termsIn(source: ByteSource, encoding?: string): Promise<string[]> {
  const bytes = await allBytes(source, MAX_LIST_BYTES);
  if (isZip(bytes)) {
    throw new InputError(source.name, "a list can't be a workbook or an archive; save it as CSV");
  }
  return linesOf(source.name, bytes, encoding).map((line) => line.trim()).filter(Boolean);
}

/** The cells of a list, and the error for a row that is no pair. */
interface Table {
  rows: string[][];
  refusal(row: number): InputError;
}

const tidied = (cell: string): string => cell.trim().replace(/\s+/g, " ");
const noPair = (row: string): string => `expected two columns, from and to, but found ${quote(row)}`;

function delimitedTable(file: string, bytes: Uint8Array): Table {
  const text = linesOf(file, bytes).join("\n");
  const parse = (delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const fit = (delimiter: string): number => {
    const { data } = parse(delimiter, 200);
    return findHeader(data, [/^from$/i, /^to$/i]) ? Infinity : data.filter((row) => row.length > 1).length;
  };
  const delimiter = ["\t", ",", ";", "|"].reduce((best, next) => fit(next) > fit(best) ? next : best);
  const { data, errors } = parse(delimiter);
  if (errors[0]) throw new InputError(file, errors[0].message.toLowerCase(), (errors[0].row ?? 0) + 1);
  return {
    rows: data.map((row) => row.map(tidied)),
    refusal: (row) => new InputError(file, noPair(data[row]!.join(delimiter)), row + 1),
  };
}

/** The sheet that has a header or, if none has, the first with any content. */
async function workbookTable(file: string, bytes: Uint8Array): Promise<Table> {
  const { Workbook } = await import("./workbook.ts");
  const workbook = await Workbook.open(sourceOf(bytes, file));
  const sheets = workbook.sheetNames.map((name) => {
    const stored = [...workbook.rows(name)];
    const rows = stored.map(({ cells }) => Array.from(cells, (cell) => tidied(cell?.value ?? "")));
    return { name, rows, numbers: stored.map(({ number }) => number) };
  }).filter(({ rows }) => rows.some((row) => row.some(Boolean)));
  const headed = sheets.filter(({ rows }) => headerOf(rows));
  if (headed.length > 1) {
    const names = headed.map(({ name }) => quote(name)).join(", ");
    throw new InputError(file, `several sheets hold pairs (${names}); save each as a file of its own`);
  }
  const { rows = [], numbers = [] } = headed[0] ?? sheets[0] ?? {};
  // A sheet does not store an empty last cell, which deletes its term. With no header it may be a list of words.
  const width = headed[0] ? Math.max(...headerOf(rows)!.columns) + 1 : 0;
  for (const row of rows) while (row.length < width) row.push("");
  return {
    rows,
    refusal: (row) => new InputError(file, noPair(rows[row]!.join(",")), `row ${numbers[row]}`),
  };
}

/** A row of a table of terms. Ours have an apostrophe before what a spreadsheet would run. */
function reviewed(...cells: [from: string, to: string, variants: string]): Answer[] {
  const [from = "", to = "", variants = ""] = cells.map((cell) => cell.replace(/^'(?=[=+\-@])/, ""));
  return to === ""
    ? []
    : [{ from, to: to.toLowerCase() === DELETION ? "" : to, variants: variantsIn(variants) }];
}

/**
 * Reads two columns, of a workbook or separated by tabs, commas, semicolons or bars. A header, such as `from,to`, is
 * optional; with one, there may be a title and other columns. Of those, only the one of variants is read.
 */
export async function pairsIn(source: ByteSource): Promise<Pair[]> {
  const bytes = await allBytes(source, MAX_LIST_BYTES);
  const { rows, refusal } = await (isZip(bytes) ? workbookTable : delimitedTable)(source.name, bytes);
  const header = headerOf(rows), headings = header ? rows[header.row]! : [];
  const variantsColumn = headings.findIndex((cell) => termKey(cell) === VARIANTS_HEADING);
  return pairsOfAnswers(rows.flatMap((row, i): Answer[] => {
    const [from, to, ...rest] = header ? header.columns.map((column) => row[column]) : row;
    if (i <= (header?.row ?? -1) || !from && !to && !rest.some(Boolean)) return [];
    if (to === undefined && !withoutControls(row.join(""))) return [];
    // A stray cell in a line of text may be the end of a replacement with a comma in it. In a sheet it is a note.
    const extraCells = !header ? rest : isZip(bytes) ? [] : row.slice(headings.length);
    if (!from || to === undefined || extraCells.some(Boolean)) throw refusal(i);
    const answer = withoutControls(to);
    return variantsColumn < 0
      ? [{ from, to: answer, variants: [] }]
      : reviewed(from, answer, withoutControls(row[variantsColumn] ?? ""));
  }));
}
