/** The user's word lists and lists of pairs, from their bytes. */
import Papa from "papaparse";
import { decodeText, MEGABYTE, splitLines } from "../base/bytes.ts";
import { InputError, quote } from "../base/errors.ts";
import { isZip, refuseBinary } from "./binary.ts";
import { findHeader } from "./header.ts";
import { allBytes, type ByteSource } from "./source.ts";

const MAX_LIST_BYTES = 100 * MEGABYTE;

/** What people head the two columns with, in place of `from` and `to`. */
const OWN_HEADINGS = [
  /^(from|token|term|word|phrase|abbr(ev(iation)?)?\.?|acronym|short(hand)?|misspelling|typo|original|raw|source|find|search|pattern|regex|variant|wrong|incorrect)s?([ _-](form|term|word|text|spelling))?$/i,
  /^(to|label|replace(ment|[ _-]with)?|correct(ion|ed)?|expan(sion|ded)|meaning|definition|full|long|normali[sz]ed|standard|target|substitution|right)s?([ _-](form|term|word|text|spelling))?$/i,
];

/** The header of a list of pairs. One in the user's own words must come before any row that could be a pair. */
function headerOf(rows: readonly (readonly string[])[]): ReturnType<typeof findHeader> {
  const firstFull = rows.findIndex((row) => row.filter(Boolean).length > 1);
  return findHeader(rows, [/^(from|token)$/i, /^(to|label)$/i]) ??
    findHeader(rows.slice(0, firstFull + 1), OWN_HEADINGS);
}

/** A term and its replacement. */
export type Pair = readonly [from: string, to: string];

async function linesIn(source: ByteSource, encoding?: string): Promise<string[]> {
  const bytes = await allBytes(source, MAX_LIST_BYTES);
  if (isZip(bytes)) {
    throw new InputError(source.name, "a list can't be a workbook or an archive; save it as CSV");
  }
  refuseBinary(source.name, bytes);
  return splitLines(decodeText(source.name, bytes, encoding));
}

/** Reads one term a line, dropping blank lines and the space round each term. */
export async function termsIn(source: ByteSource, encoding?: string): Promise<string[]> {
  return (await linesIn(source, encoding)).map((line) => line.trim()).filter(Boolean);
}

/**
 * Reads two columns separated by tabs, commas, semicolons or bars. A header, such as `from,to`, is optional; with one,
 * there may be a title and other columns.
 */
export async function pairsIn(source: ByteSource): Promise<Pair[]> {
  const text = (await linesIn(source)).join("\n");
  const parse = (delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const rowsSplitBy = (delimiter: string): number =>
    parse(delimiter, 200).data.filter((row) => row.length > 1).length;
  const delimiter = ["\t", ",", ";", "|"].reduce((best, next) =>
    rowsSplitBy(next) > rowsSplitBy(best) ? next : best
  );
  const { data, errors } = parse(delimiter);
  if (errors[0]) throw new InputError(source.name, errors[0].message.toLowerCase(), (errors[0].row ?? 0) + 1);

  const rows = data.map((row) => row.map((cell) => cell.trim().replace(/\s+/g, " ")));
  const header = headerOf(rows);
  return rows.flatMap((row, i): Pair[] => {
    const [from, to, ...rest] = header ? header.columns.map((column) => row[column]) : row;
    if (i <= (header?.row ?? -1) || !from && !to && !rest.some(Boolean)) return [];
    const extraCells = header ? row.slice(rows[header.row]!.length) : rest;
    if (from && to !== undefined && !extraCells.some(Boolean)) return [[from, to]];
    throw new InputError(
      source.name,
      `expected two columns, from and to, but found ${quote(data[i]!.join(delimiter))}`,
      i + 1,
    );
  });
}
