/**
 * Reads the cells of an xlsx workbook, and adds a column to a sheet in place. Spreadsheet packages rebuild a workbook
 * from the parts that they understand, which loses its charts and pivot tables; here every other part is copied.
 */
import { unzipSync, zipSync } from "fflate";
import { InputError, messageOf } from "../base/errors.ts";
import { joinBytes, MEGABYTE } from "../base/bytes.ts";
import type { ByteSource } from "./source.ts";
import {
  checkCellLength,
  columnIndex,
  columnName,
  elementsOf,
  escaped,
  unescaped,
  type XmlElement,
} from "./workbook_xml.ts";

const MAX_WORKBOOK_BYTES = 100 * MEGABYTE;
const MAX_UNPACKED_BYTES = 400 * MEGABYTE;
/** Excel's own limit. */
const MAX_COLUMNS = 16_384;

/** What a cell stores. */
export interface Cell {
  /** Its text, or the stored form of any other value. */
  value: string;
  /** The file's code for a value that is not text: `n` for a number or date, `b`, `d` or `e`. */
  type?: string;
  style?: string;
}

/** A row that a sheet stores. An empty one may be missing. */
export interface SheetRow {
  /** From 1, as the spreadsheet shows it. */
  number: number;
  /** By column, from 0, with holes for empty cells. */
  cells: (Cell | undefined)[];
  /** Where its closing tag ends in the sheet's XML. */
  end: number;
}

/** Where a link of the workbook leads in the archive. It may start at the root, or in the folder `xl`. */
function pathOf({ Target = "" }: Record<string, string>): string {
  const steps: string[] = [];
  for (const step of (Target.startsWith("/") ? Target : `xl/${Target}`).split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/** An xlsx file: a zip archive of XML parts. Most cells hold no text, but its number in one list of shared strings. */
export class Workbook {
  /** The path of each sheet in the archive, by its name, in order. */
  readonly #sheets = new Map<string, string>();
  readonly #sharedStrings: string[] = [];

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
      this.#sharedStrings.push(unescaped(value));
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
        cells[column] = type === "s"
          ? { value: value && (this.#sharedStrings[Number(value)] ?? ""), style }
          : {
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
      checkCellLength(this.file, value, number);
      // The new cell goes before the row's closing tag, and takes that tag's prefix if it has one.
      const closing = xml.lastIndexOf("</", end - 1),
        prefix = /^<\/([^:>]+:)/.exec(xml.slice(closing, end))?.[1] ?? "";
      const content = type
        ? `<${prefix}v>${escaped(value)}</${prefix}v>`
        : `<${prefix}is><${prefix}t xml:space="preserve">${escaped(value)}</${prefix}t></${prefix}is>`;
      const kind = `t="${escaped(type ?? "inlineStr")}"${style ? ` s="${escaped(style)}"` : ""}`;
      pieces.push(
        xml.slice(done, closing),
        `<${prefix}c r="${name}${number}" ${kind}>${content}</${prefix}c>`,
      );
      done = closing;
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

  #elements(path: string): Generator<XmlElement> {
    return elementsOf(this.file, this.#text(path));
  }
}
