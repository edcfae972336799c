/** The user's word lists and lists of pairs, from their bytes. */
import Papa from "papaparse";
import { decodeText, MEGABYTE, splitLines } from "../base/bytes.ts";
import { InputError, quote } from "../base/errors.ts";
import { findHeader } from "./header.ts";
import { allBytes, type ByteSource } from "./source.ts";

const MAX_LIST_BYTES = 100 * MEGABYTE;

/** A term and its replacement. */
export type Pair = readonly [from: string, to: string];

async function linesIn(source: ByteSource, encoding?: string): Promise<string[]> {
  return splitLines(decodeText(source.name, await allBytes(source, MAX_LIST_BYTES), encoding));
}

/** Reads one term a line, dropping blank lines and the space round each term. */
export async function termsIn(source: ByteSource, encoding?: string): Promise<string[]> {
  return (await linesIn(source, encoding)).map((line) => line.trim()).filter(Boolean);
}

/**
 * Reads two columns separated by tabs, commas, semicolons or bars. A `from,to` header is optional; with one,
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
  const header = findHeader(rows, [/^(from|token)$/i, /^(to|label)$/i]);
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
