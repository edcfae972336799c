import { InputError } from "../base/errors.ts";
import { HEADER_ROWS } from "./header.ts";
import {
  checkNames,
  type ColumnPlace,
  findColumn,
  likelyHeader,
  missingColumn,
  twoHeaders,
} from "./columns.ts";
import {
  cellValue,
  type DelimitedRow,
  delimitedRows,
  looksLikeFormula,
  previewRows,
  SEPARATORS,
  writtenCell,
} from "./delimited.ts";
import type { ReadColumnOptions, TextBatch } from "./batch.ts";
import { type Line, peek } from "./text_stream.ts";

/** A table's separator and header, and all its rows from the first. */
export interface DelimitedTable extends ColumnPlace {
  separator: string;
  rows: AsyncGenerator<DelimitedRow[]>;
}

/** Opens a table by the name of one of its columns. Its separator is the one under which a header has that name. */
export async function openDelimited(
  file: string,
  lines: AsyncGenerator<Line[]>,
  column: string | undefined,
): Promise<DelimitedTable> {
  const { first, all } = await peek(lines, 10 * HEADER_ROWS);
  const preferred = /\.t(sv|ab)$/i.test(file) ? ["\t", ...SEPARATORS] : SEPARATORS;
  const readings = preferred.map((separator) => ({ separator, rows: previewRows(first, separator) }));
  const found = readings.flatMap(({ separator, rows }) => {
    const place = findColumn(rows, column);
    // A single column shows no separator, so any that its texts don't hold will do.
    const fits = place && rows.slice(place.row).every((row) => row.length <= place.names.length);
    return place ? { ...place, separator, rank: place.names.length + (fits ? 0.5 : 0) } : [];
  }).sort((a, b) => b.rank - a.rank)[0];
  if (found) return { ...found, rows: delimitedRows(file, all, found.separator) };
  // The true separator divides the first rows most evenly.
  const evenness = (rows: string[][]): number => {
    const width = likelyHeader(rows).length;
    return width > 1 ? rows.filter((row) => row.length === width).length + 1 - 1 / width : 0;
  };
  const { rows } = readings.reduce((best, next) => evenness(next.rows) > evenness(best.rows) ? next : best);
  throw missingColumn(file, column, likelyHeader(rows));
}

/** The texts in a column of a CSV or TSV file. The new column goes last, and all else is written as it was read. */
export async function* delimitedColumn(
  file: string,
  lines: AsyncGenerator<Line[]>,
  { column: name, suffix, notice }: ReadColumnOptions,
): AsyncGenerator<TextBatch> {
  const { separator, row: header, rival, column, names, rows: batches } = await openDelimited(
    file,
    lines,
    name,
  );
  const added = suffix && names[column]!.trim() + suffix, width = names.length;
  checkNames(file, names, name!, added);
  if (rival !== undefined) await notice?.(twoHeaders(file, header + 1, rival + 1));
  const withCell = (written: string[], value: string): string[] => [
    ...Array.from({ length: width }, (_, i) => written[i] ?? ""),
    writtenCell(looksLikeFormula(value) ? `'${value}` : value, separator),
    ...written.slice(width),
  ];
  let seen = 0;
  for await (const rows of batches) {
    const firstRow = seen - header;
    seen += rows.length;
    const isData = ({ written }: DelimitedRow, i: number): boolean =>
      firstRow + i > 0 && (written.length > 1 || written[0]!.trim() !== "");
    const texts = rows.flatMap((row, i) => {
      if (!isData(row, i)) return [];
      if (row.written.slice(width).some((cell) => cellValue(cell).trim() !== "")) {
        const reason = `this row has ${row.written.length} cells and the header has ${width}; ` +
          `put quotes round a text that holds ${JSON.stringify(separator)}`;
        throw new InputError(file, reason, row.line);
      }
      return { row: firstRow + i, text: cellValue(row.written[column] ?? "") };
    });
    const write = (values: readonly string[]): string => {
      let next = 0;
      return rows.map((row, i) => {
        const value = firstRow + i === 0 ? added : isData(row, i) ? values[next++] : undefined;
        return (value === undefined ? row.written : withCell(row.written, value)).join(separator) + row.end;
      }).join("");
    };
    yield { texts, write };
  }
}
