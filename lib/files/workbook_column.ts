import { chunks } from "../base/collections.ts";
import { InputError, quote } from "../base/errors.ts";
import { HEADER_ROWS } from "./header.ts";
import {
  chosenColumns,
  type ColumnPlace,
  findColumn,
  likelyHeader,
  missingColumn,
  placesOf,
  twoHeaders,
} from "./columns.ts";
import type { ColumnOptions, ReadColumnOptions, TextBatch } from "./batch.ts";
import type { ByteSource } from "./source.ts";
import { type Cell, type SheetRow, Workbook } from "./workbook.ts";
import { isLabelOf, type RowWithCells, tablesOf, withColumns, withReplaced } from "./workbook_edit.ts";
import { Content, placed } from "./workbook_place.ts";
import type { Area } from "./workbook_xml.ts";

/** A row's values, with an empty string for an empty cell. */
export function valuesOf({ cells }: SheetRow): string[] {
  return Array.from(cells, (cell) => cell?.value ?? "");
}

/** The one sheet that has the columns, and its header's place among that sheet's stored rows. */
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

/** The texts in columns of a workbook. The whole output comes with the last batch. */
export async function* workbookColumn(
  source: ByteSource,
  options: ReadColumnOptions,
): AsyncGenerator<TextBatch> {
  const workbook = await Workbook.open(source), { notice, suffix, inColumn } = options;
  const { sheet, row: header, rival, names } = findSheet(workbook, options);
  const columns = chosenColumns(source.name, names, options), sources = columns.map(({ place }) => place);

  const rows: RowWithCells[] = [], merged: Area[] = [], content = new Content();
  const numbers = workbook.rows(sheet).take(rival === undefined ? 0 : HEADER_ROWS).map((row) => row.number)
    .toArray();
  if (rival !== undefined) await notice?.(twoHeaders(source.name, numbers[header]!, numbers[rival]!));
  const tables = tablesOf(workbook, sheet);
  let seen = 0, unsaved = 0, formulas = 0;
  for (const { number, ends, cells } of workbook.rows(sheet, merged)) {
    content.add(cells, seen >= header);
    if (seen++ < header) continue;
    const own = sources.map((place): Cell | undefined => {
      const cell = cells[place];
      if (rows.length > 0 && tables.some((table) => isLabelOf(table, place, number))) return undefined;
      if (cell?.formula === "unsaved") unsaved++;
      if (!cell?.value || cell.formula === "unsaved") return undefined;
      if (!(inColumn && cell.formula && !cell.type && rows.length > 0)) return cell;
      formulas++;
    });
    if (own.some(Boolean)) rows.push({ number, ends, cells: own });
  }
  const top = rows[0]!, body = rows.slice(1);
  if (unsaved > 0) await notice?.(unsavedFormulas(source.name, unsaved));
  if (formulas > 0) await notice?.(keptFormulas(source.name, formulas));
  top.cells = columns.map(({ added = "" }, i) => ({ value: added, style: top.cells[i]!.style }));
  const output = suffix && !inColumn
    ? withColumns(workbook, placed(workbook, { sheet, sources, rows }, content, merged))
    : undefined;
  for (const message of output?.notices ?? []) await notice?.(message);

  const changed = new Set<Cell>(), batches = chunks(body, 500);
  for (const [b, batch] of batches.entries()) {
    const found = batch.flatMap(({ number, cells }) =>
      cells.flatMap((cell, i) =>
        cell && !cell.type ? { row: number - top.number, column: columns[i]!.name, cell } : []
      )
    );
    yield {
      texts: found.map(({ row, column, cell }) => ({ row, column, text: cell.value })),
      share: b / batches.length,
      write(texts): string {
        found.forEach(({ cell }, i) => {
          if (cell.value !== texts[i]) changed.add(cell);
          cell.value = texts[i]!;
        });
        return "";
      },
    };
  }
  if (output) yield { texts: [], write: output.write };
  else if (inColumn) {
    yield {
      texts: [],
      write: () => withReplaced(workbook, { sheet, sources, rows: body }, changed),
    };
  }
}

function keptFormulas(file: string, count: number): string {
  const formulas = count === 1 ? "1 formula was kept, and so" : `${count} formulas were kept, and so`;
  return `${file}: ${formulas} not cleaned. Without --in-column, a formula's text is cleaned into a new column.`;
}

function unsavedFormulas(file: string, count: number): string {
  const formulas = count === 1
    ? "1 formula has no saved value, and was"
    : `${count} formulas have no saved value, and were`;
  return `${file}: ${formulas} not cleaned. Open the workbook in a spreadsheet, save it, and try again.`;
}
