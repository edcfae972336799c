/** What the reader of each format takes and gives. */

/** Where the texts are in a file. */
export interface ColumnOptions {
  /** The column, or JSON key, that holds the text. Without one, each line of a text file is a text. */
  column?: string;
  /** In a workbook, by default the only sheet that has the column. */
  sheet?: string;
  /** Of a text file; UTF-8 by default. */
  encoding?: string;
}

/** Where the texts are, and what to call the column that will be added. */
export interface ReadColumnOptions extends ColumnOptions {
  /** The new column's name is the old one's with this after it. Absent when nothing will be written. */
  suffix?: string;
  /** Is told what the user should know about the file. */
  notice?(message: string): void | Promise<void>;
}

/** Some consecutive texts of a file. */
export interface TextBatch {
  /** A `row` counts from 1: lines in text and JSON Lines, and rows under the header in a table. */
  readonly texts: readonly { row: number; text: string }[];
  /** How much of the file has been given, where the bytes read don't tell. */
  readonly share?: number;
  /** This part of the output, given one new text for each. */
  write(texts: readonly string[]): string | Uint8Array;
}
