/** Finding a named column among the first rows of a table. */
import { InputError, quote } from "../base/errors.ts";
import { HEADER_ROWS } from "./header.ts";

export interface ColumnPlace {
  /** The header's place among the rows, from 0. */
  row: number;
  column: number;
  names: readonly string[];
}

const filled = (cells: readonly string[]): string[] => cells.filter((cell) => cell.trim() !== "");
const loosely = (name: string): string => name.trim().replace(/\s+/g, " ").toLowerCase();

/** The places of a name: as it is written or, failing that, in any case and spacing. */
export function placesOf(name: string, names: readonly string[]): number[] {
  const where = (same: (other: string) => boolean): number[] =>
    names.flatMap((other, i) => same(other) ? i : []);
  const exact = where((other) => other === name);
  return exact.length > 0 ? exact : where((other) => other !== "" && loosely(other) === loosely(name));
}

/** The header that names a column. A row with nothing else in it may be a title, so a wider one is preferred. */
export function findColumn(rows: readonly (readonly string[])[], name?: string): ColumnPlace | undefined {
  if (name === undefined) return undefined;
  const found = rows.slice(0, HEADER_ROWS).flatMap((names, row) => {
    // Straight under a row as full as itself, a row is data that happens to hold the name.
    const isData = filled(rows[row - 1] ?? []).length >= Math.max(filled(names).length, 2);
    return isData ? [] : placesOf(name, names).slice(0, 1).map((column) => ({ row, column, names }));
  });
  return found.find(({ names }) => filled(names).length > 1) ?? found[0];
}

/** The likeliest header when no name is known: the first row that fills most of the table's width. */
export function likelyHeader(rows: readonly (readonly string[])[]): string[] {
  const first = rows.slice(0, HEADER_ROWS).map(filled),
    widest = Math.max(...first.map((cells) => cells.length));
  return first.find((cells) => cells.length > widest * 0.7) ?? [];
}

/** Refuses a column that is missing, or was not named, with those that exist. */
export function missingColumn(file: string, name: string | undefined, names: readonly string[]): InputError {
  if (names.length === 0) return new InputError(file, "this file is empty");
  const problem = name === undefined
    ? "name the text's column with --column"
    : `there is no column ${quote(name)}`;
  return new InputError(file, `${problem}. The columns are: ${names.slice(0, 200).map(quote).join(", ")}`);
}

/** Refuses a name that two columns share, and a new column's name that is taken. */
export function checkNames(file: string, names: readonly string[], name: string, added?: string): void {
  if (placesOf(name, names).length > 1) {
    throw new InputError(file, `two columns are named ${quote(name)}; rename one`);
  }
  if (added !== undefined && placesOf(added, names).length > 0) {
    throw new InputError(file, `there is already a column ${quote(added)}; rename or remove it`);
  }
}
