import { InputError } from "../base/errors.ts";
import { HEADER_ROWS } from "./header.ts";
import {
  chosenColumns,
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
import type { ColumnOptions, PlacedText, ReadColumnOptions, TextBatch } from "./batch.ts";
import { type Line, peek } from "./text_stream.ts";

/** A table's separator and header, and all its rows from the first. */
export interface DelimitedTable extends ColumnPlace {
  separator: string;
  rows: AsyncGenerator<DelimitedRow[]>;
}

/** The values of a table's first rows, under one separator. */
interface Reading {
  separator: string;
  rows: string[][];
}

function readingsOf(file: string, lines: readonly Line[]): Reading[] {
  const preferred = /\.t(sv|ab)$/i.test(file) ? ["\t", ...SEPARATORS] : SEPARATORS;
  return preferred.map((separator) => ({ separator, rows: previewRows(lines, separator) }));
}

/** The values of a table's first rows, when no name is known. The true separator divides them most evenly. */
export function likelyRows(file: string, lines: readonly Line[]): string[][] {
  const evenness = (rows: string[][]): number => {
    const width = likelyHeader(rows).length;
    return width > 1 ? rows.filter((row) => row.length === width).length + 1 - 1 / width : 0;
  };
  return readingsOf(file, lines).reduce((best, next) =>
    evenness(next.rows) > evenness(best.rows) ? next : best
  ).rows;
}

/** Opens a table by the names of some of its columns. Its separator is the one under which a header has them. */
export async function openDelimited(
  file: string,
  lines: AsyncGenerator<Line[]>,
  column: ColumnOptions["column"],
): Promise<DelimitedTable> {
  const { first, all } = await peek(lines, 10 * HEADER_ROWS);
  const found = readingsOf(file, first).flatMap(({ separator, rows }) => {
    const place = findColumn(rows, column);
    // A single column shows no separator, so any that its texts don't hold will do.
    const fits = place && rows.slice(place.row).every((row) => row.length <= place.names.length);
    return place ? { ...place, separator, rank: place.names.length + (fits ? 0.5 : 0) } : [];
  }).sort((a, b) => b.rank - a.rank)[0];
  if (!found) throw missingColumn(file, column, likelyHeader(likelyRows(file, first)));
  return { ...found, rows: delimitedRows(file, all, found.separator) };
}

/** A new value in an old cell's place. It keeps the cell's quotes, and is no formula unless the cell was one. */
function rewritten(written: string, old: string, value: string, separator: string): string {
  const safe = looksLikeFormula(value) && !looksLikeFormula(old) ? `'${value}` : value;
  return written !== old || safe.trim() === ""
    ? `"${safe.replaceAll('"', '""')}"`
    : writtenCell(safe, separator);
}

/** The texts in columns of a CSV or TSV file. New columns go last, and all else is written as it was read. */
export async function* delimitedColumn(
  file: string,
  lines: AsyncGenerator<Line[]>,
  options: ReadColumnOptions,
): AsyncGenerator<TextBatch> {
  const { separator, row: header, rival, names, rows: batches } = await openDelimited(
    file,
    lines,
    options.column,
  );
  const columns = chosenColumns(file, names, options), width = names.length;
  if (rival !== undefined) await options.notice?.(twoHeaders(file, header + 1, rival + 1));

  /** A row with the values from `first` on as its new cells. */
  const withAdded = (written: readonly string[], values: readonly string[], first: number): string => {
    let line = written[0]!;
    for (let i = 1; i < width; i++) line += separator + (written[i] ?? "");
    for (let i = first; i < first + columns.length; i++) {
      line += separator + writtenCell(looksLikeFormula(values[i]!) ? `'${values[i]}` : values[i]!, separator);
    }
    return line + written.slice(width).map((cell) => separator + cell).join("");
  };
  const withReplaced = (written: readonly string[], values: readonly string[], first: number): string => {
    const cells = [...written];
    columns.forEach(({ place }, i) => {
      const old = cellValue(written[place] ?? ""), value = values[first + i]!;
      if (value !== old) cells[place] = rewritten(written[place]!, old, value, separator);
    });
    return cells.join(separator);
  };
  const withValues = options.inColumn ? withReplaced : withAdded;

  let seen = 0;
  for await (const rows of batches) {
    const firstRow = seen - header, texts: PlacedText[] = [];
    seen += rows.length;
    const isData = ({ written }: DelimitedRow, i: number): boolean =>
      firstRow + i > 0 && (written.length > 1 || written[0]!.trim() !== "");
    rows.forEach((row, i) => {
      if (!isData(row, i)) return;
      if (
        row.written.length > width && row.written.slice(width).some((cell) => cellValue(cell).trim() !== "")
      ) {
        const reason = `this row has ${row.written.length} cells and the header has ${width}; ` +
          `put quotes round a text that holds ${JSON.stringify(separator)}`;
        throw new InputError(file, reason, row.line);
      }
      for (const { place, name } of columns) {
        texts.push({ row: firstRow + i, column: name, text: cellValue(row.written[place] ?? "") });
      }
    });
    const write = (values: readonly string[]): string => {
      let done = 0;
      return rows.map((row, i) => {
        const { written, end } = row;
        if (isData(row, i)) return withValues(written, values, columns.length * done++) + end;
        const gainsNames = firstRow + i === 0 && !options.inColumn;
        return (gainsNames
          ? withAdded(written, columns.map(({ added }) => added!), 0)
          : written.join(separator)) + end;
      }).join("");
    };
    yield { texts, write };
  }
}
