import { chunks } from "../base/collections.ts";
import { InputError, quote } from "../base/errors.ts";
import { HEADER_ROWS } from "./header.ts";
import {
  checkNames,
  type ColumnPlace,
  findColumn,
  likelyHeader,
  missingColumn,
  placesOf,
  twoHeaders,
} from "./columns.ts";
import type { ColumnOptions, ReadColumnOptions, TextBatch } from "./batch.ts";
import type { ByteSource } from "./source.ts";
import { type SheetRow, Workbook } from "./workbook.ts";
import { type RowWithCell, withColumn } from "./workbook_edit.ts";
import type { Area } from "./workbook_xml.ts";

/** A row's values, with an empty string for an empty cell. */
export function valuesOf({ cells }: SheetRow): string[] {
  return Array.from(cells, (cell) => cell?.value ?? "");
}

/** The one sheet that has a column, and its header's place among that sheet's stored rows. */
export function findSheet(
  workbook: Workbook,
  { column, sheet }: ColumnOptions,
): ColumnPlace & { sheet: string } {
  const { file, sheetNames } = workbook, listed = (names: string[]): string => names.map(quote).join(", ");
  const searched = sheet === undefined ? sheetNames : placesOf(sheet, sheetNames).map((i) => sheetNames[i]!);
  if (sheet !== undefined && searched.length === 0) {
    throw new InputError(file, `there is no sheet ${quote(sheet)}. The sheets are: ${listed(sheetNames)}`);
  }
  const tops = searched.map((name) => workbook.rows(name).take(HEADER_ROWS).map(valuesOf).toArray());
  const found = searched.flatMap((name, i) => {
    const place = findColumn(tops[i]!, column);
    return place ? { ...place, sheet: name } : [];
  });
  if (found.length > 1) {
    const names = listed(found.map((place) => place.sheet));
    throw new InputError(file, `the sheets ${names} each have this column; choose one with --sheet`);
  }
  if (!found[0]) throw missingColumn(file, column, [...new Set(tops.flatMap(likelyHeader))]);
  return found[0];
}

/** The texts in a column of a workbook. The whole output comes with the last batch. */
export async function* workbookColumn(
  source: ByteSource,
  options: ReadColumnOptions,
): AsyncGenerator<TextBatch> {
  const workbook = await Workbook.open(source);
  const { sheet, row: header, rival, column, names } = findSheet(workbook, options);
  const added = options.suffix && names[column]!.trim() + options.suffix;
  checkNames(source.name, names, options.column!, added);

  const rows: RowWithCell[] = [], merged: Area[] = [];
  let width = 0, seen = 0, unsaved = 0;
  for (const { number, ends, cells } of workbook.rows(sheet, merged)) {
    // A cell that has only a style is no content.
    width = Math.max(width, cells.findLastIndex((cell) => cell?.value || cell?.formula) + 1);
    if (seen === rival) await options.notice?.(twoHeaders(source.name, rows[0]!.number, number));
    if (seen++ < header) continue;
    if (cells[column]?.value) rows.push({ number, ends, cell: cells[column] });
    if (cells[column]?.formula === "unsaved") unsaved++;
  }
  // A new cell under a merged one could not be seen.
  for (const { right, top, bottom } of merged) {
    if (bottom >= rows[0]!.number && top <= rows.at(-1)!.number) width = Math.max(width, right + 1);
  }
  if (unsaved > 0) await options.notice?.(unsavedFormulas(source.name, unsaved));
  rows[0]!.cell = { value: added ?? "", style: rows[0]!.cell.style };
  const output = added ? withColumn(workbook, { sheet, column: width, source: column, rows }) : undefined;
  if (output?.notice) await options.notice?.(output.notice);

  const batches = chunks(rows.slice(1).filter(({ cell }) => !cell.type), 500);
  for (const [b, batch] of batches.entries()) {
    yield {
      texts: batch.map(({ number, cell }) => ({ row: number - rows[0]!.number, text: cell.value })),
      share: b / batches.length,
      write(texts): string {
        batch.forEach(({ cell }, i) => cell.value = texts[i]!);
        return "";
      },
    };
  }
  if (output) yield { texts: [], write: output.write };
}

function unsavedFormulas(file: string, count: number): string {
  const formulas = count === 1
    ? "1 formula has no saved value, and was"
    : `${count} formulas have no saved value, and were`;
  return `${file}: ${formulas} not cleaned. Open the workbook in a spreadsheet, save it, and try again.`;
}
