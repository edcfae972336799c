/** A draft as a spreadsheet, with a row for each token. */
import { InputError } from "../base/errors.ts";
import { keepCopy, writeAtomically } from "../base/files.ts";
import { HEADER_ROWS } from "../files/header.ts";
import { checkNames, missingColumn, placesOf } from "../files/columns.ts";
import { cellValue, looksLikeFormula, writtenCell } from "../files/delimited.ts";
import { openDelimited } from "../files/delimited_column.ts";
import { isWorkbookName } from "../files/text_column.ts";
import { fileSource } from "../files/file_source.ts";
import { linesOf } from "../files/text_stream.ts";
import type { DraftDocument } from "./draft.ts";

const COLUMNS = ["document", "position", "token", "label", "check", "text"] as const;
const WIDTHS = [11, 10, 24, 32, 16, 100];
const REQUIRED = COLUMNS.slice(0, 4);
/** Excel's limit, less the header. */
const MAX_ROWS = 1_048_575;

/** A row of a draft as it was read back, and its number in the spreadsheet. */
export type DraftRow = Record<typeof COLUMNS[number], string> & { row: number };

/** In CSV a leading apostrophe keeps a spreadsheet from reading `-`, `3/8`, `007` or `true` as anything but text. */
function guarded(value: string): string {
  return looksLikeFormula(value) || /^['+-]|^\W?\d|^[a-z]+\W?\d+$|^(true|false)$/i.test(value)
    ? `'${value}`
    : value;
}

function unguarded(value: string): string {
  return value.replace(/^'(?=.)/s, "");
}

/**
 * Whether a workbook began as a CSV draft, whose apostrophes a spreadsheet takes into the cells: more of its values
 * have the guard that they would need than lack it. An apostrophe that the raw text has too, as in `'90s`, shows nothing.
 */
function isGuarded(rows: readonly DraftRow[]): boolean {
  let text = "", balance = 0;
  for (const row of rows) {
    text = row.text.toLowerCase() || text;
    for (const value of [row.token, row.label]) {
      if (guarded(value) === value || value.startsWith("'") && text.includes(value.toLowerCase(), 1)) {
        continue;
      }
      balance += guarded(unguarded(value)) === value ? 1 : -1;
    }
  }
  return balance > 0;
}

/** Refuses a name that a draft can't be written under. */
export function checkDraftName(path: string): void {
  if (!/\.(xlsx|csv|tsv)$/i.test(path)) {
    throw new InputError(path, "a draft's name must end in .xlsx, .csv or .tsv");
  }
}

/**
 * Writes documents to correct in a spreadsheet, as xlsx, CSV or TSV by the file's name. A different file that is
 * there already may hold corrections, so it is kept under another name, such as `draft.kept-1.xlsx`, with a warning.
 */
export async function writeDraft(path: string, documents: readonly DraftDocument[]): Promise<void> {
  checkDraftName(path);
  const bytes = await draftBytes(path, documents), kept = await keepCopy(path, bytes);
  if (kept) {
    console.warn(`warning: ${path} was there already, and may hold corrections. It is kept as ${kept}.`);
  }
  await writeAtomically(path, bytes);
}

async function draftBytes(path: string, documents: readonly DraftDocument[]): Promise<Uint8Array> {
  const rows = documents.flatMap(({ row, column, text, tokens, labels, doubts }) => {
    const name = column === undefined ? row : `${row} ${column}`, shown = text.replace(/[\s\p{Cc}]+/gu, " ");
    return tokens.map((token, i) => [name, i + 1, token, labels[i]!, doubts[i]!, i === 0 ? shown : ""]);
  });
  if (rows.length > MAX_ROWS) {
    throw new InputError(
      path,
      `${rows.length} tokens are more rows than a spreadsheet has; draft fewer texts`,
    );
  }
  if (isWorkbookName(path)) return await workbookBytes(path, rows);
  const separator = /\.tsv$/i.test(path) ? "\t" : ",";
  const lines = [COLUMNS, ...rows].map((cells) =>
    cells.map((cell) => typeof cell === "number" ? cell : writtenCell(guarded(cell), separator)).join(
      separator,
    )
  );
  // Without the byte-order mark Excel does not take the file for UTF-8.
  return new TextEncoder().encode(`\ufeff${lines.join("\r\n")}\r\n`);
}

/** A line sets each document off, and a label that needs a second look is yellow. */
async function workbookBytes(path: string, rows: readonly (string | number)[][]): Promise<Uint8Array> {
  const { newWorkbook } = await import("../files/new_workbook.ts");
  const sheet = {
    name: "draft",
    columns: COLUMNS.map((heading, i) => ({
      heading,
      width: WIDTHS[i]!,
      isText: i >= COLUMNS.indexOf("token"),
    })),
    rows: rows.map((cells) => ({
      cells,
      hasLineAbove: cells[COLUMNS.indexOf("position")] === 1,
      highlighted: cells[COLUMNS.indexOf("check")] ? COLUMNS.indexOf("label") : undefined,
    })),
  };
  return newWorkbook(path, sheet);
}

/** Whether a file is a draft, and not a dataset in one of the four formats. */
export async function isDraft(path: string, encoding?: string): Promise<boolean> {
  if (isWorkbookName(path) || /\.csv$/i.test(path)) return true;
  for await (const lines of linesOf(fileSource(path), encoding)) {
    return lines.slice(0, HEADER_ROWS).some(({ text }) =>
      REQUIRED.every((name) => text.toLowerCase().includes(name)) && !/^[[{]/.test(text)
    );
  }
  return false;
}

/** Reads a corrected draft. Its columns may be in any order, with others beside them, and empty rows are skipped. */
export async function readDraftRows(path: string, encoding?: string): Promise<DraftRow[]> {
  const { names, rows } = await (isWorkbookName(path) ? workbookRows(path) : delimitedRows(path, encoding));
  for (const name of REQUIRED) {
    if (placesOf(name, names).length === 0) throw missingColumn(path, name, names.filter(Boolean));
    checkNames(path, names, name);
  }
  const places = COLUMNS.map((name) => [name, placesOf(name, names)[0] ?? -1] as const);
  const read = (valueOf: (cell: string) => string): DraftRow[] =>
    rows.map(({ row, cells }) => {
      const values = places.map((
        [name, place],
      ) => [name, valueOf(cells[place]?.trim() ?? "").trim().replace(/\s+/g, " ")]);
      return { ...Object.fromEntries(values), row } as DraftRow;
    }).filter((row) => REQUIRED.some((name) => row[name] !== ""));
  if (!isWorkbookName(path)) return read(unguarded);
  const asWritten = read((cell) => cell);
  return isGuarded(asWritten) ? read(unguarded) : asWritten;
}

type Table = { names: readonly string[]; rows: { row: number; cells: string[] }[] };

async function workbookRows(path: string): Promise<Table> {
  const { Workbook } = await import("../files/workbook.ts");
  const { findSheet, valuesOf } = await import("../files/workbook_column.ts");
  const workbook = await Workbook.open(fileSource(path));
  const { sheet, row: header, names } = findSheet(workbook, { column: "token" });
  const rows = workbook.rows(sheet).drop(header + 1).map((row) => ({
    row: row.number,
    cells: valuesOf(row),
  }));
  return { names, rows: rows.toArray() };
}

async function delimitedRows(path: string, encoding?: string): Promise<Table> {
  const table = await openDelimited(path, linesOf(fileSource(path), encoding), "token"),
    rows: Table["rows"] = [];
  for await (const batch of table.rows) {
    for (const { written } of batch) {
      rows.push({
        row: rows.length + 1,
        cells: written.map(cellValue),
      });
    }
    if (rows.length > MAX_ROWS + 1) {
      throw new InputError(path, `this draft is over the limit of ${MAX_ROWS} rows`);
    }
  }
  return { names: table.names, rows: rows.slice(table.row + 1) };
}
