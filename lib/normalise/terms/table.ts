/** Terms and dictionaries as files that a spreadsheet opens, and that `pairsIn` reads back. */
import { oneOf } from "../../base/errors.ts";
import { looksLikeFormula, writtenCell } from "../../files/delimited.ts";
import type { Pair } from "../../files/list_formats.ts";
import { type NewRow, type NewSheet, newWorkbook } from "../../files/new_workbook.ts";
import { DELETION, VARIANTS_HEADING, variantsCell } from "../../files/variants.ts";
import type { Review } from "./review.ts";
import type { Term, TermExample } from "./term.ts";

/** The formats in which terms and dictionaries are written. */
export type TableFormat = "csv" | "tsv" | "xlsx";

const textColumn = (heading: string, width: number): NewSheet["columns"][number] => ({
  heading,
  width,
  isText: true,
});
const FROM = textColumn("from", 16), TO = textColumn("to", 26), VARIANTS = textColumn(VARIANTS_HEADING, 28);

/** A lone sign, such as the term `@`, is no formula. */
const needsGuard = (cell: string): boolean => cell.length > 1 && looksLikeFormula(cell);

function bytesOf(sheet: NewSheet, format: TableFormat): Uint8Array {
  const known = oneOf("format", format, ["csv", "tsv", "xlsx"]);
  if (known === "xlsx") return newWorkbook(`${sheet.name}.xlsx`, sheet);
  const separator = known === "tsv" ? "\t" : ",";
  const written = (cell: string): string => writtenCell(needsGuard(cell) ? `'${cell}` : cell, separator);
  const text = [sheet.columns.map(({ heading }) => heading), ...sheet.rows.map(({ cells }) => cells)]
    .map((cells) => `${cells.map(String).map(written).join(separator)}\n`).join("");
  // Without the byte-order mark Excel does not take the file for UTF-8.
  return new TextEncoder().encode(/\P{ASCII}/u.test(text) ? `\ufeff${text}` : text);
}

function exampleCell(example?: TermExample): string {
  return example
    ? `${example.before}[${example.term}]${example.after}`.replace(/[\s\p{Cc}]+/gu, " ").trim()
    : "";
}

/** The table that a person reviews. As it stands or corrected, it is a dictionary. */
export function termsTable(terms: readonly Term[], format: TableFormat): Uint8Array {
  const examples = [0, 1, 2];
  return bytesOf({
    name: "terms",
    columns: [
      FROM,
      TO,
      { heading: "count", width: 8, isText: false },
      textColumn("kind", 18),
      textColumn("other guesses", 22),
      VARIANTS,
      ...examples.map((i) => textColumn(`example ${i + 1}`, 80)),
    ],
    rows: terms.map((term): NewRow => ({
      cells: [
        term.from,
        term.to || DELETION,
        term.count,
        term.kind,
        term.otherGuesses?.map((guess) => guess || DELETION).join("; ") ?? "",
        variantsCell(term.variants),
        ...examples.map((i) => exampleCell(term.examples[i])),
      ],
      highlighted: term.to === term.from ? 1 : undefined,
    })),
  }, format);
}

/** A dictionary's file, with a row for each pair. That of a review has one for each variant too. */
export function dictionaryFile(answers: readonly Pair[] | Review, format: TableFormat): Uint8Array {
  const pairs = "pairs" in answers ? answers.pairs() : answers;
  // The third heading tells the reader that an apostrophe before a formula is ours.
  const isGuarded = format !== "xlsx" && pairs.some((pair) => pair.some(needsGuard));
  return bytesOf({
    name: "dictionary",
    columns: isGuarded ? [FROM, TO, VARIANTS] : [FROM, TO],
    rows: pairs.map((pair) => ({ cells: isGuarded ? [pair[0], pair[1] || DELETION, ""] : pair })),
  }, format);
}
