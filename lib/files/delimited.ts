/**
 * CSV and TSV. A row keeps its cells as they were written, quotes and line end included, so that it can be written
 * back unchanged; CSV packages give only the values, and take one kind of line end a file.
 */
import { InputError } from "../base/errors.ts";
import { type Line, MAX_LINE_LENGTH } from "./text_stream.ts";

export const SEPARATORS = [",", ";", "\t", "|"] as const;

export interface DelimitedRow {
  /** The cells as written. */
  written: string[];
  end: string;
  /** The line on which it starts. */
  line: number;
}

const QUOTED = /^[\ufeff ]*"([^"]*(?:""[^"]*)*)" *$/;

/** The value of a cell as written. */
export function cellValue(written: string): string {
  return QUOTED.exec(written)?.[1]?.replaceAll('""', '"') ?? written.replace(/^\ufeff/, "");
}

/** A value as it must be written. */
export function writtenCell(value: string, separator: string): string {
  return /["\r\n]/.test(value) || value.includes(separator) ? `"${value.replaceAll('"', '""')}"` : value;
}

/** Whether a spreadsheet that opens a CSV file may run this value as a formula. */
export function looksLikeFormula(value: string): boolean {
  return /^\s*[=+\-@]|^[\t\r]/.test(value) && !/^[+-]?\d+([.,]\d+)?$/.test(value);
}

/** Gathers lines into rows. A quoted cell may hold separators and line ends. */
export class RowParser {
  /** The row in hand, and the start of its last cell while that cell's quotes are open. */
  #written: string[] = [];
  #open = "";
  #line = 1;
  #length = 0;

  constructor(private readonly file: string, private readonly separator: string) {}

  /** The rows that these lines complete. */
  push(lines: readonly Line[]): DelimitedRow[] {
    const rows: DelimitedRow[] = [];
    for (const line of lines) {
      if (!this.#open) [this.#written, this.#line, this.#length] = [[], line.number, 0];
      if ((this.#length += line.text.length + 1) > MAX_LINE_LENGTH + 1) {
        throw this.#refuse(
          `this row is over the limit of ${MAX_LINE_LENGTH} characters; is a quote left open?`,
        );
      }
      this.#read(line);
      if (!this.#open) rows.push({ written: this.#written, end: line.end, line: this.#line });
    }
    return rows;
  }

  finish(): void {
    if (this.#open) throw this.#refuse("a quote opens a cell here and is never closed");
  }

  #refuse(reason: string): InputError {
    return new InputError(this.file, reason, this.#line);
  }

  #read({ text, end }: Line): void {
    const cellEnd = (from: number): number => {
      const found = text.indexOf(this.separator, from);
      return found < 0 ? text.length : found;
    };
    for (let start = 0; start <= text.length;) {
      let stop = cellEnd(start);
      const opening = this.#open ? 0 : /^[\ufeff ]*"/.exec(text.slice(start, stop))?.[0].length;
      if (opening !== undefined) {
        const closing = closingQuote(text, start + opening);
        if (closing < 0) {
          this.#open += text.slice(start) + end;
          return;
        }
        // Words after the closing quote, as in `"left" side`, show that the quotes are part of the text.
        if (text.slice(closing + 1, cellEnd(closing)).trim() === "") stop = cellEnd(closing);
        else if (this.#open) throw this.#refuse("a quote opens a cell here and is never closed");
      }
      this.#written.push(this.#open + text.slice(start, stop));
      this.#open = "";
      start = stop + 1;
    }
  }
}

/** The place of the first quote that is not doubled, or -1. */
function closingQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

/** The values of the rows that start in these lines, up to any fault: enough to judge a separator by. */
export function previewRows(lines: readonly Line[], separator: string): string[][] {
  const parser = new RowParser("", separator), rows: string[][] = [];
  try {
    for (const line of lines) rows.push(...parser.push([line]).map(({ written }) => written.map(cellValue)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return rows;
}

/** The rows of a stream of lines, some at a time. */
export async function* delimitedRows(
  file: string,
  lines: AsyncIterable<Line[]>,
  separator: string,
): AsyncGenerator<DelimitedRow[]> {
  const parser = new RowParser(file, separator);
  for await (const batch of lines) yield parser.push(batch);
  parser.finish();
}
