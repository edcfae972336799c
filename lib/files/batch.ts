/** What the reader of each format takes and gives. */

/** Where the texts are in a file. */
export interface ColumnOptions {
  /** The column, or JSON key, that holds the text, or several. Without one, each line of a text file is a text. */
  column?: string | readonly string[];
  /** In a workbook, by default the only sheet that has the column. */
  sheet?: string;
  /** Of a text file; UTF-8 by default. */
  encoding?: string;
}

/** Where the texts are, and what to call the column that will be added. */
export interface ReadColumnOptions extends ColumnOptions {
  /** The new column's name is the old one's with this after it. Absent when nothing will be written. */
  suffix?: string;
  /** The new texts go in place of the old, and no column is added. */
  inColumn?: boolean;
  /** Is told what the user should know about the file. */
  notice?(message: string): void | Promise<void>;
}

/** The names that the option `column` gives. */
export function columnsOf(column: ColumnOptions["column"]): readonly string[] {
  return typeof column === "string" ? [column] : column ?? [];
}

/** A text, and its place in a file. */
export interface PlacedText {
  /** From 1: lines in text and JSON Lines, and rows under the header in a table. */
  readonly row: number;
  /** The name of its column or key, as the file has it. A line of a text file has none. */
  readonly column?: string;
  /** What the line or cell holds. */
  readonly text: string;
}

/** Some consecutive texts of a file. */
export interface TextBatch {
  /** Row by row, and within a row in the order in which the columns were named. */
  readonly texts: readonly PlacedText[];
  /** How much of the file has been given, where the bytes read don't tell. */
  readonly share?: number;
  /** This part of the output, given one new text for each. */
  write(texts: readonly string[]): string | Uint8Array;
}
