/** Which sheet and columns to take when the reader has named none. */
import type { Survey, SurveyedColumn, SurveyedSheet } from "../../files/survey.ts";

function lettersIn(column: SurveyedColumn | undefined): number {
  return column?.samples.join("").match(/\p{L}/gu)?.length ?? 0;
}

/** The columns that seem to hold text, from left to right. A workbook's small sheet has none, and gets its wordiest. */
export function textColumns({ name, columns, likely }: SurveyedSheet): string[] {
  if (likely.length > 0 || name === undefined) {
    return [...new Set(columns.map((column) => column.name))].filter((each) => likely.includes(each));
  }
  const [wordiest] = columns.filter(lettersIn).sort((a, b) => lettersIn(b) - lettersIn(a));
  return wordiest ? [wordiest.name] : [];
}

/** The sheet of this name or, with none given, the one whose likeliest column has the longest texts. */
export function sheetIn({ sheets }: Survey, name?: string): SurveyedSheet | undefined {
  if (name !== undefined) return sheets.find((sheet) => sheet.name?.toLowerCase() === name.toLowerCase());
  const letters = (sheet: SurveyedSheet): number =>
    lettersIn(sheet.columns.find((column) => column.name === (sheet.likely[0] ?? textColumns(sheet)[0])));
  const large = sheets.filter(({ likely }) => likely.length > 0);
  return (large.length > 0 ? large : sheets).reduce((a, b) => letters(b) > letters(a) ? b : a);
}
