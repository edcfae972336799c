/** Readers of the user's word lists and lists of pairs. */
import Papa from "papaparse";
import { InputError, quote } from "../base/errors.ts";
import { MEGABYTE, readText, splitLines } from "../base/files.ts";
import { findHeader } from "./header.ts";

const MAX_LIST_BYTES = 100 * MEGABYTE;

export type Pair = readonly [from: string, to: string];

/** Reads one term a line, dropping blank lines and the space round each term. */
export async function readTerms(path: string, encoding?: string): Promise<string[]> {
  return splitLines(await readText(path, MAX_LIST_BYTES, encoding)).map((line) => line.trim()).filter(
    Boolean,
  );
}

/**
 * Reads two columns separated by tabs, commas, semicolons or bars. A `from,to` header is optional; with one,
 * there may be a title and other columns.
 */
export async function readPairs(path: string): Promise<Pair[]> {
  const text = splitLines(await readText(path, MAX_LIST_BYTES)).join("\n");
  const parse = (delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const paired = (delimiter: string): number =>
    parse(delimiter, 200).data.filter((row) => row.length > 1).length;
  const delimiter = ["\t", ",", ";", "|"].reduce((best, next) => paired(next) > paired(best) ? next : best);
  const { data, errors } = parse(delimiter);
  if (errors[0]) throw new InputError(path, errors[0].message.toLowerCase(), (errors[0].row ?? 0) + 1);

  const rows = data.map((row) => row.map((cell) => cell.trim().replace(/\s+/g, " ")));
  const header = findHeader(rows, [/^(from|token)$/i, /^(to|label)$/i]);
  return rows.flatMap((row, i): Pair[] => {
    const [from, to, ...rest] = header ? header.columns.map((column) => row[column]) : row;
    if (i <= (header?.row ?? -1) || !from && !to && !rest.some(Boolean)) return [];
    const overlong = header ? row.slice(rows[header.row]!.length) : rest;
    if (from && to !== undefined && !overlong.some(Boolean)) return [[from, to]];
    throw new InputError(
      path,
      `expected two columns, from and to, but found ${quote(data[i]!.join(delimiter))}`,
      i + 1,
    );
  });
}
