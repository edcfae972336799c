/**
 * Reads the cells of an xlsx workbook, and adds a column to a sheet in place. Spreadsheet packages rebuild a workbook
 * from the parts that they understand, which loses its charts and pivot tables; here every other part is copied.
 */
import { unzipSync, zipSync } from "fflate";
import { SaxesParser } from "saxes";
import { InputError, messageOf } from "../base/errors.ts";
import { joinBytes, MEGABYTE } from "../base/bytes.ts";
import type { ByteSource } from "./source.ts";

const MAX_WORKBOOK_BYTES = 100 * MEGABYTE;
const MAX_UNPACKED_BYTES = 400 * MEGABYTE;
/** Excel's own limits. */
const MAX_CELL_LENGTH = 32_767;
const MAX_COLUMNS = 16_384;

export interface Cell {
  /** Its text, or the stored form of any other value. */
  value: string;
  /** The file's code for a value that is not text: `n` for a number or date, `b`, `d` or `e`. */
  type?: string;
  style?: string;
}

export interface SheetRow {
  /** From 1, as the spreadsheet shows it. */
  number: number;
  /** By column, from 0, with holes for empty cells. */
  cells: (Cell | undefined)[];
  /** Where its closing tag ends in the sheet's XML. */
  end: number;
}

type XmlEvent = { tag: string; attributes: Record<string, string>; text: string; end: number };

/** The elements of an XML text as they close, each with the text inside it. Phonetic guides are left out. */
function* elements(file: string, xml: string): Generator<XmlEvent> {
  const parser = new SaxesParser(), local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let closed: XmlEvent[] = [], text = "", phonetic = false;
  parser.on("opentag", ({ name }) => {
    text = "";
    phonetic ||= local(name) === "rPh";
  });
  for (const kind of ["text", "cdata"] as const) parser.on(kind, (more) => text += more);
  parser.on("closetag", ({ name, attributes }) => {
    if (!phonetic) closed.push({ tag: local(name), attributes, text, end: parser.position });
    phonetic &&= local(name) !== "rPh";
  });
  parser.on("error", (error) => {
    throw new InputError(file, `this workbook is damaged (${error.message})`);
  });
  for (let at = 0; at < xml.length; at += 65_536) {
    parser.write(xml.slice(at, at + 65_536));
    yield* closed;
    closed = [];
  }
  parser.close();
}

/** Excel writes a character that XML lacks, and an underscore that could be taken for one, as `_x000D_`. */
const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
const escaped = (text: string): string =>
  text.replace(
    /[^\P{Cc}\t\n]|[\ufffe\uffff]|_(?=x[\da-f]{4}_)/giu,
    (found) => `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  )
    .replace(/[<>&"]/g, (found) => `&#${found.charCodeAt(0)};`);

const columnIndex = (reference: string): number =>
  [...reference.replace(/\d+$/, "")].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
const columnName = (index: number): string =>
  (index < 26 ? "" : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + index % 26);

/** Where a link of the workbook leads in the archive. It may start at the root, or in the folder `xl`. */
function pathOf({ Target = "" }: Record<string, string>): string {
  const steps: string[] = [];
  for (const step of (Target.startsWith("/") ? Target : `xl/${Target}`).split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

export class Workbook {
  /** The path of each sheet in the archive, by its name, in order. */
  readonly #sheets = new Map<string, string>();
  readonly #strings: string[] = [];

  private constructor(readonly file: string, private readonly parts: Record<string, Uint8Array>) {
    const links = [...this.#elements("xl/_rels/workbook.xml.rels")].map(({ attributes }) => attributes);
    for (const { tag, attributes } of this.#elements("xl/workbook.xml")) {
      const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
      const link = tag === "sheet" && links.find(({ Id, Type }) => Id === id && Type?.endsWith("/worksheet"));
      if (link) this.#sheets.set(attributes.name!, pathOf(link));
    }
    const shared = links.find(({ Type }) => Type?.endsWith("/sharedStrings"));
    let value = "";
    for (const { tag, text } of shared ? this.#elements(pathOf(shared)) : []) {
      if (tag === "t") value += text;
      if (tag !== "si") continue;
      this.#strings.push(unescaped(value));
      value = "";
    }
  }

  static async open({ name, bytes }: ByteSource): Promise<Workbook> {
    const tooLarge = (limit: number, state: string): InputError =>
      new InputError(
        name,
        `this workbook is over the limit of ${limit / MEGABYTE} MB${state}; save it as CSV`,
      );
    const chunks: Uint8Array[] = [];
    let size = 0, unpacked = 0;
    for await (const chunk of bytes) {
      if ((size += chunk.length) > MAX_WORKBOOK_BYTES) throw tooLarge(MAX_WORKBOOK_BYTES, "");
      chunks.push(chunk);
    }
    let parts: Record<string, Uint8Array>;
    try {
      parts = unzipSync(joinBytes(chunks), {
        filter: ({ originalSize }) => (unpacked += originalSize) <= MAX_UNPACKED_BYTES,
      });
    } catch (error) {
      throw new InputError(name, `this is not an xlsx workbook, or it has a password (${messageOf(error)})`);
    }
    if (unpacked > MAX_UNPACKED_BYTES) throw tooLarge(MAX_UNPACKED_BYTES, " unpacked");
    return new Workbook(name, parts);
  }

  get sheetNames(): string[] {
    return [...this.#sheets.keys()];
  }

  /** The rows that a sheet stores. A formula gives its last result. */
  *rows(sheet: string): Generator<SheetRow> {
    let cells: SheetRow["cells"] = [], number = 0, value = "";
    for (const { tag, attributes, text, end } of this.#elements(this.#sheets.get(sheet)!)) {
      if (tag === "v" || tag === "t") value += text;
      if (tag === "c") {
        const { r: reference, t: type = "n", s: style } = attributes;
        const column = reference ? columnIndex(reference) : cells.length;
        if (!(column >= 0 && column < MAX_COLUMNS)) {
          throw new InputError(this.file, "this workbook is damaged");
        }
        cells[column] = type === "s" ? { value: value && (this.#strings[Number(value)] ?? ""), style } : {
          value: unescaped(value),
          style,
          type: type === "str" || type === "inlineStr" ? undefined : type,
        };
        value = "";
      }
      if (tag !== "row") continue;
      yield { number: number = Number(attributes.r ?? number + 1), cells, end };
      cells = [];
    }
  }

  /** The workbook with a cell added to each of these rows, which come in order, in a column right of all others. */
  withColumn(
    sheet: string,
    column: number,
    rows: readonly (Omit<SheetRow, "cells"> & { cell: Cell })[],
  ): Uint8Array {
    if (column >= MAX_COLUMNS) throw new InputError(this.file, "this sheet has no room for another column");
    const path = this.#sheets.get(sheet)!,
      xml = this.#text(path),
      name = columnName(column),
      pieces: string[] = [];
    let done = 0;
    for (const { number, end, cell: { value, type, style } } of rows) {
      if (value.length > MAX_CELL_LENGTH) {
        const reason = `the new cell is over Excel's limit of ${MAX_CELL_LENGTH} characters`;
        throw new InputError(this.file, reason, `row ${number}`);
      }
      const at = xml.lastIndexOf("</", end - 1), p = /^<\/([^:>]+:)/.exec(xml.slice(at, end))?.[1] ?? "";
      const content = type
        ? `<${p}v>${escaped(value)}</${p}v>`
        : `<${p}is><${p}t xml:space="preserve">${escaped(value)}</${p}t></${p}is>`;
      const kind = `t="${escaped(type ?? "inlineStr")}"${style ? ` s="${escaped(style)}"` : ""}`;
      pieces.push(xml.slice(done, done = at), `<${p}c r="${name}${number}" ${kind}>${content}</${p}c>`);
    }
    // The stated extent of the sheet must take in the new column. That of each row is optional.
    const widened = [...pieces, xml.slice(done)].map((piece) =>
      piece.replace(/(<[\w:]*row [^>]*?) spans="[^"]*"/g, "$1")
    )
      .join("").replace(
        /(dimension ref=")([A-Z]+(\d+))(?::[A-Z]+(\d+))?"/,
        (_, start, first, top, bottom) => `${start}${first}:${name}${bottom ?? top}"`,
      );
    return zipSync({ ...this.parts, [path]: new TextEncoder().encode(widened) }, { level: 3 });
  }

  #text(path: string): string {
    const part = this.parts[path];
    if (!part) throw new InputError(this.file, `this is not an xlsx workbook: it has no ${path}`);
    return new TextDecoder().decode(part);
  }

  #elements(path: string): Generator<XmlEvent> {
    return elements(this.file, this.#text(path));
  }
}
