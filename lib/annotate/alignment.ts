/** Gathers a corrected draft's rows into documents, and finds the rows that slipped while it was edited. */
import { quote } from "../base/errors.ts";
import type { LabelledDocument } from "../data/document.ts";
import { lettersAndDigits } from "../text/token_kinds.ts";
import type { DraftRow } from "./sheet.ts";

/** A row of a draft whose tokens and labels no longer line up. */
export interface Misalignment {
  /** As the spreadsheet numbers it. */
  row: number;
  /** What is wrong with it. */
  problem: string;
}

/** This many labels that are a neighbour's token show that the label column has moved. */
const SHIFTED_LABELS = 3;

/** The sound documents, and the first fault in each of the others. Rows may have been sorted in any order. */
export function alignRows(
  rows: readonly DraftRow[],
): { documents: LabelledDocument[]; misaligned: Misalignment[] } {
  const documents: LabelledDocument[] = [], misaligned: Misalignment[] = [];
  const isPlaced = ({ document, position }: DraftRow): boolean =>
    document !== "" && /^\d+(\.0+)?$/.test(position);
  for (const { row } of rows.filter((row) => !isPlaced(row))) {
    misaligned.push({
      row,
      problem: "this row has no document or position; to split a token, put a space in its label",
    });
  }
  const groups = [...Map.groupBy(rows.filter(isPlaced), ({ document }) => document)];
  for (const [, group] of groups.sort(([a], [b]) => parseFloat(a) - parseFloat(b))) {
    const fault = faultIn(group.sort((a, b) => Number(a.position) - Number(b.position)));
    if (fault) misaligned.push(fault);
    else {documents.push({
        tokens: group.map(({ token }) => token),
        labels: group.map(({ label }) => label.toLowerCase()),
      });}
  }
  return { documents, misaligned: misaligned.sort((a, b) => a.row - b.row) };
}

function faultIn(rows: readonly DraftRow[]): Misalignment | undefined {
  const { document, text } = rows[0]!, letters = lettersAndDigits(text);
  let spelt = 0;
  for (const [i, { row, position, token }] of rows.entries()) {
    const fault = (problem: string): Misalignment => ({ row, problem });
    if (Number(position) <= i) return fault(`document ${document} has position ${position} twice`);
    if (Number(position) > i + 1) {
      return fault(
        `document ${document} has no position ${i + 1}; to delete a token, keep its row and empty its label`,
      );
    }
    if (token === "" || token.includes(" ")) {
      return fault("a row needs exactly one token; correct only the label");
    }
    if (text && !letters.startsWith(lettersAndDigits(token), spelt)) {
      return fault(`the token ${quote(token)} is not the text's next; correct only the label`);
    }
    spelt += lettersAndDigits(token).length;
  }
  if (spelt < letters.length) {
    return { row: rows.at(-1)!.row, problem: `document ${document} ends before its text does` };
  }

  const same = (a: string, b = ""): boolean => a.toLowerCase() === b.toLowerCase();
  for (const [step, direction] of [[-1, "low"], [1, "high"]] as const) {
    const moved = rows.filter(({ token, label }, i) =>
      label && !same(label, token) && same(label, rows[i + step]?.token)
    );
    const isRun = moved.some((row, i) => Number(moved[i + 1]?.position) === Number(row.position) + 1);
    if (moved.length >= SHIFTED_LABELS || isRun) {
      return { row: moved[0]!.row, problem: `from here the labels seem to be one row too ${direction}` };
    }
  }
  return undefined;
}
