/** Readers of the user's word lists and lists of pairs. */
import Papa from "papaparse";
import { InputError, quote } from "../base/errors.ts";
import { MEGABYTE, readText, splitLines } from "../base/files.ts";

const MAX_LIST_BYTES = 100 * MEGABYTE;
const PAIR_HEADER = /^(from\tto|token\tlabel)$/i;

export type Pair = readonly [from: string, to: string];

/** Reads one term a line, dropping blank lines and the space round each term. */
export async function readTerms(path: string, encoding?: string): Promise<string[]> {
  return splitLines(await readText(path, MAX_LIST_BYTES, encoding)).map((line) => line.trim()).filter(
    Boolean,
  );
}

/**
 * Reads two columns separated by tabs, commas, semicolons or bars. A `from,to` header is optional, and whatever
 * stands above it is a title.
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
  const header = rows.slice(0, 10).findIndex((row) => PAIR_HEADER.test(row.join("\t").trim()));
  return rows.flatMap(([from, to, ...rest], i): Pair[] => {
    if (i <= header || !from && !to && !rest.some(Boolean)) return [];
    if (from && to !== undefined && !rest.some(Boolean)) return [[from, to]];
    throw new InputError(
      path,
      `expected two columns, from and to, but found ${quote(data[i]!.join(delimiter))}`,
      i + 1,
    );
  });
}
