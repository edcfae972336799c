/** The two formats with a token on each line and a blank line after each document: `.norm` and US text. */
import { InputError, LexnormError, quote } from "../../base/errors.ts";
import { splitLines } from "../../base/files.ts";
import type { Document, LabelledDocument } from "../document.ts";
import { findHeader } from "../../files/header.ts";
import { MAX_DOCUMENT_TOKENS } from "./limits.ts";

const SELF = "<SELF>";
const HEADINGS = [/^(token|word|input|raw)s?$/i, /^(label|output|norm|normali[sz](ed|ation))s?$/i];
const QUOTED = /^"([^"]|"")*"$/;

const isBlank = (line = ""): boolean => line.trim() === "";
const isSelf = (label: string): boolean => label.toUpperCase() === SELF;

/** Parses either format. With `labelled` false, labels may be missing and are dropped. */
export function parseLines(file: string, text: string, labelled: boolean): Document[] {
  const lines = splitLines(text);
  const tabbed = lines.some((line) => line.includes("\t") && !isBlank(line));
  if (!tabbed) refuseOtherSeparator(file, lines.filter((line) => !isBlank(line)));
  const rows = underHeader(
    tabbed ? unquoted(lines.map((line) => line.split("\t"))) : lines.map((line) => line.trim().split(/\s+/)),
  );
  const underscored = !tabbed || rows.some(([, label = ""]) => isSelf(label));

  const documents: Document[] = [];
  let tokens: string[] = [], labels: string[] = [];
  [...rows, []].forEach((row, i) => {
    if (row.every(isBlank)) {
      if (tokens.length > 0) documents.push(labelled ? { tokens, labels } : { tokens });
      [tokens, labels] = [[], []];
      return;
    }
    const refuse = (reason: string): InputError => new InputError(file, reason, i + 1);
    const [token, label, ...rest] = row, line = lines[i]!;
    if (line.includes("\0")) throw refuse("this is not UTF-8 text; save it as UTF-8");
    if (rest.some((cell) => cell !== "")) {
      const hint = tabbed ? "" : "; put a tab between them, or _ for a space in the label";
      throw refuse(
        `expected a token and its label, but found ${rest.length + 2} fields in ${quote(line)}${hint}`,
      );
    }
    if (!token) throw refuse(`the label ${quote(label ?? "")} has no token`);
    if (label === undefined && (labelled || /\s/.test(token))) {
      const hint = tabbed
        ? "put a tab after the token, even when it is deleted"
        : `write ${SELF} for no change`;
      throw refuse(`${quote(line)} has no label; ${hint}`);
    }
    if (tokens.push(token) > MAX_DOCUMENT_TOKENS) {
      throw refuse(
        `this document is over the limit of ${MAX_DOCUMENT_TOKENS} tokens; put a blank line after each`,
      );
    }
    if (label !== undefined) labels.push(tidyLabel(underscored ? decodeLabel(token, label) : label));
  });
  return documents;
}

/** Trims the cells, and undoes a spreadsheet's quoting: of every cell, or of those that hold a quote. */
function unquoted(rows: string[][]): string[][] {
  const cells = rows.flat().filter(Boolean), quoted = cells.filter((cell) => cell.includes('"'));
  const saved = quoted.every((cell) => QUOTED.test(cell)) &&
    (quoted.length === cells.length || quoted.some((cell) => cell.slice(1, -1).includes('""')));
  const read = (cell: string): string =>
    saved && cell[0] === '"' ? cell.slice(1, -1).replaceAll('""', '"') : cell;
  return rows.map((row) => row.map((cell) => read(cell).trim()));
}

/** Where there is a header, only the two columns that it names, with the rows down to it blank. */
function underHeader(rows: string[][]): (string | undefined)[][] {
  const header = findHeader(rows, HEADINGS);
  return header ? rows.map((row, i) => i > header.row ? header.columns.map((c) => row[c]) : []) : rows;
}

function refuseOtherSeparator(file: string, lines: readonly string[]): void {
  for (const separator of [",", ";", "|"]) {
    if (lines.length > 1 && lines.filter((line) => line.includes(separator)).length > 0.9 * lines.length) {
      throw new InputError(file, `tokens and labels seem to be separated by ${quote(separator)}; use a tab`);
    }
  }
}

/** One space between a label's words, and none round it. */
export function tidyLabel(label: string): string {
  return label.trim().replace(/\s+/g, " ");
}

function decodeLabel(token: string, label: string): string {
  if (label === "_") return "";
  return isSelf(label) || label === token ? token : label.replaceAll("_", " ");
}

function formatLines(
  documents: readonly LabelledDocument[],
  line: (token: string, label: string) => string,
): string {
  return documents.map(({ tokens, labels }) =>
    tokens.map((token, i) => line(token, labels[i]!)).join("") + "\n"
  )
    .join("");
}

/** `token<TAB>label` lines. */
export function formatNorm(documents: readonly LabelledDocument[]): string {
  return formatLines(documents, (token, label) => `${token}\t${label}\n`);
}

/** `token label` lines, with `<SELF>` for no change, `_` for a space and a lone `_` for a deletion. */
export function formatUsText(documents: readonly LabelledDocument[]): string {
  return formatLines(documents, (token, label) => {
    const encoded = label === token ? SELF : label.replaceAll(" ", "_") || "_";
    if (/\s/.test(token) || decodeLabel(token, encoded) !== label) {
      throw new LexnormError(
        `US text can't hold ${quote(token)} labelled ${quote(label)}; write .norm or JSON.`,
      );
    }
    return `${token} ${encoded}\n`;
  });
}
