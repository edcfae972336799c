/** Finding a named column among the first rows of a table. */
import { InputError, quote } from "../base/errors.ts";
import { type ColumnOptions, columnsOf, type ReadColumnOptions } from "./batch.ts";
import { HEADER_ROWS } from "./header.ts";

export interface ColumnPlace {
  /** The header's place among the rows, from 0. */
  row: number;
  /** The place of the first column that was asked for. */
  column: number;
  names: readonly string[];
  /** The place of another row that could as well be the header. */
  rival?: number;
}

export const filled = (cells: readonly string[]): string[] => cells.filter((cell) => cell.trim() !== "");
const loosely = (name: string): string => name.trim().replace(/\s+/g, " ").toLowerCase();

/** The places of a name: as it is written or, failing that, in any case and spacing. */
export function placesOf(name: string, names: readonly string[]): number[] {
  const where = (same: (other: string) => boolean): number[] =>
    names.flatMap((other, i) => same(other) ? i : []);
  const exact = where((other) => other === name);
  return exact.length > 0 ? exact : where((other) => other !== "" && loosely(other) === loosely(name));
}

/** A number, date, time or amount: digits, and no letters. */
export const isFigure = (cell: string): boolean => /\d/.test(cell) && !/\p{L}/u.test(cell);

const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell.trim());

type Rows = readonly (readonly string[])[];

const rowsUnder = (rows: Rows, { row }: ColumnPlace): Rows =>
  rows.slice(row + 1).filter((cells) => filled(cells).length > 0);

/** Whether a row that is straight under a full one is a header under headings of groups, and not data. */
function isUnderGroups(rows: Rows, place: ColumnPlace): boolean {
  const { column, names } = place, texts = rowsUnder(rows, place).map((cells) => cells[column] ?? "");
  if (texts.length === 0 || texts.includes(names[column]!)) return false;
  const figures = names.filter(isFigure);
  return figures.length === 0 ||
    figures.every(isYear) && texts.filter((text) => /\S\s+\S/.test(text)).length > texts.length / 2;
}

/** Whether `upper` is a title or headings of groups over `lower`: no data is between them, and `lower` names all below. */
function standsOver(rows: Rows, upper: ColumnPlace, lower: ColumnPlace): boolean {
  const width = filled(lower.names).length, below = rowsUnder(rows, lower);
  const between = rows.slice(upper.row + 1, lower.row);
  if (below.length === 0 || below.some((cells) => filled(cells).length > width)) return false;
  if (between.some((cells) => filled(cells).length >= width)) return false;
  return between.length > 0 || below.some((cells) => cells.some(isFigure));
}

/**
 * The header that names a column, or all of several. A title may hold the name too, so the row with the most distinct
 * names wins, unless it only stands over another. A label such as `Report:` is no name.
 */
export function findColumn(rows: Rows, wanted: ColumnOptions["column"]): ColumnPlace | undefined {
  const [name, ...more] = columnsOf(wanted);
  if (name === undefined) return undefined;
  const top = rows.slice(0, HEADER_ROWS);
  const isUnderFullRow = ({ row, names }: ColumnPlace): boolean =>
    filled(top[row - 1] ?? []).length >= Math.max(filled(names).length, 2);
  const [first, ...later] = top
    .flatMap((names, row) => placesOf(name, names).slice(0, 1).map((column) => ({ row, column, names })))
    .filter(({ names }) => more.every((other) => placesOf(other, names).length > 0))
    .filter((place) => !isUnderFullRow(place) || isUnderGroups(top, place));
  if (!first) return undefined;
  const rank = ({ names }: ColumnPlace): number =>
    new Set(filled(names).filter((cell) => !isFigure(cell) && !cell.trim().endsWith(":"))).size;
  // Below a row that could be the header, a row with figures is data that happens to hold the name.
  const others = later.filter(({ names }) => rank(first) <= 1 || !names.some(isFigure));
  const [best, next] = [first, ...others].sort((a, b) => rank(b) - rank(a)) as [ColumnPlace, ColumnPlace?];
  if (!next || filled(next.names).join() === filled(best.names).join()) return best;
  if (next.row > best.row && standsOver(top, best, next)) return { ...next, rival: best.row };
  return rank(next) === rank(best) ? { ...best, rival: next.row } : best;
}

/** What to tell the user when a header has a rival. The rows count from 1. */
export function twoHeaders(file: string, taken: number, other: number): string {
  const rows = `rows ${Math.min(taken, other)} and ${Math.max(taken, other)}`;
  return `${file}: ${rows} could each be the header, and row ${taken} was taken. ` +
    "If that is wrong, remove the column's name from it.";
}

/** Whether a row with few names is a header all the same, as that of pandas is, which leaves the index unnamed. */
function namesRowUnder(upper: readonly string[], lower: readonly string[]): boolean {
  const wordy = lower.flatMap((cell, column) => /\p{L}/u.test(cell) ? column : []);
  return lower.some((cell) => isFigure(cell) && !isYear(cell)) && !upper.some(isFigure) &&
    wordy.some((column) => column > 0 && upper[column]?.trim());
}

/**
 * The place of the likeliest header when no name is known, or -1. It is the first row that fills most of the table's
 * width, unless that holds headings of groups: they repeat, or the next row too has a name over a column of figures.
 */
export function likelyHeaderRow(rows: readonly (readonly string[])[]): number {
  const top = rows.slice(0, HEADER_ROWS), widest = Math.max(...top.map((cells) => filled(cells).length));
  const row = top.findIndex((cells) => filled(cells).length > widest * 0.7);
  if (row > 0 && namesRowUnder(top[row - 1]!, top[row]!)) return row - 1;
  const first = filled(top[row] ?? []), next = top[row + 1] ?? [], below = top.slice(row + 2);
  const couldBeHeader = new Set(filled(next)).size >= first.length &&
    !next.some((cell) => /^\W*\d/.test(cell));
  const namesFigures = next.some((name, column) => {
    const values = filled(below.map((cells) => cells[column] ?? ""));
    return /\p{L}{2}/u.test(name) && values.length > 0 && values.every(isFigure);
  });
  return couldBeHeader && (new Set(first).size < first.length || namesFigures) ? row + 1 : row;
}

/** The names in the likeliest header. */
export function likelyHeader(rows: readonly (readonly string[])[]): string[] {
  return filled(rows[likelyHeaderRow(rows)] ?? []);
}

/** Refuses a column that is missing, or was not named, with those that exist. */
export function missingColumn(
  file: string,
  wanted: ColumnOptions["column"],
  names: readonly string[],
): InputError {
  if (names.length === 0) return new InputError(file, "this file is empty");
  const all = columnsOf(wanted), name = all.find((name) => all.length === 1 || !placesOf(name, names).length);
  const problem = all.length === 0
    ? "name the text's column with --column"
    : name === undefined
    ? `the columns ${all.map(quote).join(", ")} are not in one table`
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

/** A column of texts. */
export interface ChosenColumn {
  /** Its place in the header, from 0. */
  place: number;
  name: string;
  /** The name of the column that it gains, if it does. */
  added?: string;
}

/** The columns that were asked for, each once, in a header that has them all. */
export function chosenColumns(
  file: string,
  names: readonly string[],
  { column, suffix, inColumn }: ReadColumnOptions,
): ChosenColumn[] {
  const chosen = columnsOf(column).map((wanted): ChosenColumn => {
    const place = placesOf(wanted, names)[0]!, name = names[place]!;
    const added = suffix && !inColumn ? name.trim() + suffix : undefined;
    checkNames(file, names, wanted, added);
    return { place, name, added };
  });
  return [...new Map(chosen.map((column) => [column.place, column])).values()];
}
