/** The XML inside an xlsx workbook: its elements, how it writes text, and how it names columns. */
import { SaxesParser } from "saxes";
import { InputError } from "../base/errors.ts";

/** Excel's own limit. */
const MAX_CELL_LENGTH = 32_767;
const PIECE_LENGTH = 65_536;

/** An element, as it is known when it closes. */
export interface XmlElement {
  /** Its name, without any prefix such as `x:`. */
  tag: string;
  attributes: Record<string, string>;
  /** The text since the last opening tag. */
  text: string;
  /** Where its closing tag ends. */
  end: number;
}

/** The elements of an XML text as they close. Phonetic guides (`rPh`), which are no part of a cell's text, are left out. */
export function* elementsOf(file: string, xml: string): Generator<XmlElement> {
  const parser = new SaxesParser(),
    withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);
  let closed: XmlElement[] = [], text = "", inPhonetic = false;
  parser.on("opentag", ({ name }) => {
    text = "";
    if (withoutPrefix(name) === "rPh") inPhonetic = true;
  });
  for (const kind of ["text", "cdata"] as const) parser.on(kind, (more) => text += more);
  parser.on("closetag", ({ name, attributes }) => {
    const tag = withoutPrefix(name);
    if (!inPhonetic) closed.push({ tag, attributes, text, end: parser.position });
    if (tag === "rPh") inPhonetic = false;
  });
  parser.on("error", (error) => {
    throw new InputError(file, `this workbook is damaged (${error.message})`);
  });
  for (let start = 0; start < xml.length; start += PIECE_LENGTH) {
    parser.write(xml.slice(start, start + PIECE_LENGTH));
    yield* closed;
    closed = [];
  }
  parser.close();
}

/** Excel writes a character that XML lacks, and an underscore that could be taken for one, as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** Any text, as an element or an attribute must hold it. */
export function escaped(text: string): string {
  return text
    .replace(
      /[^\P{Cc}\t\n]|[\ufffe\uffff]|_(?=x[\da-f]{4}_)/giu,
      (found) => `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
    )
    .replace(/[<>&"]/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** Refuses a new cell's text if Excel could not hold it. */
export function checkCellLength(file: string, text: string, row: number): void {
  if (text.length <= MAX_CELL_LENGTH) return;
  throw new InputError(
    file,
    `the new cell is over Excel's limit of ${MAX_CELL_LENGTH} characters`,
    `row ${row}`,
  );
}

/** The column of a cell, from 0: `C7` gives 2. */
export function columnIndex(reference: string): number {
  return [...reference.replace(/\d+$/, "")].reduce(
    (index, letter) => index * 26 + letter.charCodeAt(0) - 64,
    0,
  ) - 1;
}

/** A column's letters: 0 gives `A`, and 26 gives `AA`. */
export function columnName(index: number): string {
  return (index < 26 ? "" : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + index % 26);
}

/** A rectangle of cells. Its columns count from 0, and its rows from 1. */
export interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** The cells of a range such as `B2:C9`, `$B$2:$C$9` or `B2`. */
export function areaOf(range: string): Area {
  const [first = "", last = first] = range.replaceAll("$", "").split(":");
  const rowOf = (reference: string): number => Number(reference.replace(/^[A-Z]+/, ""));
  return { left: columnIndex(first), right: columnIndex(last), top: rowOf(first), bottom: rowOf(last) };
}
