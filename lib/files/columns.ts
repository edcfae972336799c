/** Finding a named column among the first rows of a table. */
import { InputError, quote } from "../base/errors.ts";
import { HEADER_ROWS } from "./header.ts";

export interface ColumnPlace {
  /** The header's place among the rows, from 0. */
  row: number;
  column: number;
  names: readonly string[];
  /** The place of a later row that could as well be the header. */
  rival?: number;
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

/** A number, date, time or amount: digits, and no letters. */
const isFigure = (cell: string): boolean => /\d/.test(cell) && !/\p{L}/u.test(cell);

/** Whether a row that is straight under a full one is a header under headings of groups, and not data. */
function isUnderGroups(rows: readonly (readonly string[])[], { row, column, names }: ColumnPlace): boolean {
  const above = filled(rows[row - 1]!),
    below = rows.slice(row + 1).filter((cells) => filled(cells).length > 0);
  if (names.some(isFigure) || below.length === 0) return false;
  const groupsRepeat = new Set(above).size < above.length;
  const textsFollow = below.filter((cells) => /\S\s+\S/.test(cells[column] ?? "")).length > below.length / 2;
  return groupsRepeat || textsFollow || below.some((cells) => cells.some(isFigure));
}

/**
 * The header that names a column. A title may hold the name too, so the row with the most distinct names wins, and of
 * equals the first. A label such as `Report:` is no name.
 */
export function findColumn(rows: readonly (readonly string[])[], name?: string): ColumnPlace | undefined {
  if (name === undefined) return undefined;
  const top = rows.slice(0, HEADER_ROWS);
  const isUnderFullRow = ({ row, names }: ColumnPlace): boolean =>
    filled(top[row - 1] ?? []).length >= Math.max(filled(names).length, 2);
  const [first, ...later] = top
    .flatMap((names, row) => placesOf(name, names).slice(0, 1).map((column) => ({ row, column, names })))
    .filter((place) => !isUnderFullRow(place) || isUnderGroups(top, place));
  if (!first) return undefined;
  const rank = ({ names }: ColumnPlace): number =>
    new Set(filled(names).filter((cell) => !isFigure(cell) && !cell.trim().endsWith(":"))).size;
  // Below a row that could be the header, a row with figures is data that happens to hold the name.
  const others = later.filter(({ names }) => rank(first) <= 1 || !names.some(isFigure));
  const [best, next] = [first, ...others].sort((a, b) => rank(b) - rank(a)) as [ColumnPlace, ColumnPlace?];
  const isRival = next && rank(next) === rank(best) &&
    filled(next.names).join() !== filled(best.names).join();
  return isRival ? { ...best, rival: next.row } : best;
}

/** What to tell the user when a header has a rival. The rows count from 1. */
export function twoHeaders(file: string, taken: number, other: number): string {
  return `${file}: rows ${taken} and ${other} could each be the header, and row ${taken} was taken. ` +
    "If that is a title, remove it.";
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
