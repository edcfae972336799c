/** Reads the cells of an xlsx workbook, and writes it again with some of its parts changed. */
import { unzipSync, zipSync } from "fflate";
import { InputError, messageOf } from "../base/errors.ts";
import { joinBytes, MEGABYTE } from "../base/bytes.ts";
import { isZip, refuseBinary } from "./binary.ts";
import type { ByteSource } from "./source.ts";
import { type Area, areaOf, columnIndex, elementsOf, unescaped, type XmlElement } from "./workbook_xml.ts";

const MAX_WORKBOOK_BYTES = 100 * MEGABYTE;
const MAX_UNPACKED_BYTES = 400 * MEGABYTE;
/** Excel's own limit. */
export const MAX_COLUMNS = 16_384;

/** What a cell stores. */
export interface Cell {
  /** Its text, or the stored form of any other value. */
  value: string;
  /** The file's code for a value that is not text: `n` for a number or date, `b`, `d` or `e`. */
  type?: string;
  style?: string;
  /** Set for a formula: it has a value, or gave an empty text, or was never worked out. */
  formula?: "saved" | "empty" | "unsaved";
}

/** A row that a sheet stores. An empty one may be missing. */
export interface SheetRow {
  /** From 1, as the spreadsheet shows it. */
  number: number;
  /** By column, from 0, with holes for empty cells. */
  cells: (Cell | undefined)[];
  /** By column: where each cell ends in the sheet's XML. */
  ends: (number | undefined)[];
}

/** A link from one part to another. Its kind is the end of its type, such as `worksheet`. */
interface Link {
  id?: string;
  kind?: string;
  path: string;
}

/** Part names are the same in any case, with either slash, and with or without percent escapes. */
function keyOf(path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  try {
    return decodeURIComponent(steps.join("/")).toLowerCase();
  } catch {
    return steps.join("/").toLowerCase();
  }
}

/** An xlsx file: a zip archive of XML parts. Most cells hold no text, but its number in one list of shared strings. */
export class Workbook {
  /** The path of the part that lists the sheets. */
  readonly mainPath: string;
  /** The place of each sheet in that list, charts counted, by its name. */
  readonly sheetIndexes = new Map<string, number>();
  /** The path of each sheet of cells, by its name, in order. */
  readonly #sheets = new Map<string, string>();
  /** The name of each part in the archive, by its key. */
  readonly #names: Map<string, string>;
  readonly #sharedStrings: string[] = [];
  /** A program that can't work formulas out asks a spreadsheet to, and may store 0 for each until then. */
  readonly #awaitsCalculation: boolean = false;

  private constructor(readonly file: string, private readonly parts: Record<string, Uint8Array>) {
    this.#names = new Map(Object.keys(parts).map((name) => [keyOf(name), name]));
    this.mainPath = this.linked("", "officeDocument")[0] ?? "xl/workbook.xml";
    const links = this.#linksOf(this.mainPath);
    for (const { tag, attributes } of this.#elements(this.mainPath)) {
      if (tag === "calcPr") this.#awaitsCalculation = ["1", "true"].includes(attributes.fullCalcOnLoad!);
      if (tag !== "sheet") continue;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
      const link = links.find((link) => link.id === id && link.kind === "worksheet");
      this.sheetIndexes.set(attributes.name!, this.sheetIndexes.size);
      if (link) this.#sheets.set(attributes.name!, link.path);
    }
    if (this.#sheets.size === 0) throw new InputError(file, "this is not an xlsx workbook: it has no sheet");
    const [shared] = this.linked(this.mainPath, "sharedStrings");
    let value = "";
    for (const { tag, text } of shared ? this.#elements(shared) : []) {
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
    const archive = joinBytes(chunks);
    if (size === 0) throw new InputError(name, "this file is empty");
    if (!isZip(archive)) refuseBinary(name, archive);
    let parts: Record<string, Uint8Array>;
    try {
      parts = unzipSync(archive, {
        filter: ({ originalSize }) => (unpacked += originalSize) <= MAX_UNPACKED_BYTES,
      });
    } catch (error) {
      throw new InputError(name, `this is not an xlsx workbook, or it is damaged (${messageOf(error)})`);
    }
    if (unpacked > MAX_UNPACKED_BYTES) throw tooLarge(MAX_UNPACKED_BYTES, " unpacked");
    return new Workbook(name, parts);
  }

  get sheetNames(): string[] {
    return [...this.#sheets.keys()];
  }

  /** The path of a sheet's part. */
  pathOf(sheet: string): string {
    return this.#sheets.get(sheet)!;
  }

  /** The paths of the parts of one kind that a part links to. The archive itself is the part `""`. */
  linked(path: string, kind: string): string[] {
    return this.#linksOf(path).filter((link) => link.kind === kind).map((link) => link.path);
  }

  /** The rows that a sheet stores. A formula gives its last result. Merged cells are added to `merged` at the end. */
  *rows(sheet: string, merged: Area[] = []): Generator<SheetRow> {
    let cells: SheetRow["cells"] = [], ends: SheetRow["ends"] = [], number = 0;
    let value = "", hasFormula = false, hasValue = false;
    for (const { tag, attributes, text, end } of this.#elements(this.pathOf(sheet))) {
      if (tag === "v" || tag === "t") [value, hasValue] = [value + text, true];
      if (tag === "f") hasFormula = true;
      if (tag === "mergeCell") merged.push(areaOf(attributes.ref ?? ""));
      if (tag === "c") {
        const { r: reference, t: type = "n", s: style } = attributes;
        const column = reference ? columnIndex(reference) : cells.length;
        if (!(column >= 0 && column < MAX_COLUMNS)) {
          throw new InputError(this.file, "this workbook is damaged");
        }
        const cell: Cell = type === "s"
          ? { value: value && (this.#sharedStrings[Number(value)] ?? ""), style }
          : {
            value: unescaped(value),
            style,
            type: type === "str" || type === "inlineStr" ? undefined : type,
          };
        if (hasFormula) {
          if (this.#awaitsCalculation && type === "n" && value === "0") cell.formula = "unsaved";
          else cell.formula = cell.value !== "" ? "saved" : hasValue && !cell.type ? "empty" : "unsaved";
        }
        cells[column] = cell;
        ends[column] = end;
        [value, hasFormula, hasValue] = ["", false, false];
      }
      if (tag !== "row") continue;
      yield { number: number = Number(attributes.r ?? number + 1), cells, ends };
      [cells, ends] = [[], []];
    }
  }

  /** A part's XML. */
  text(path: string): string {
    return new TextDecoder().decode(this.parts[this.#nameOf(path)]);
  }

  /** The workbook's bytes, with new XML for the parts at these paths. */
  withParts(changed: Readonly<Record<string, string>>): Uint8Array {
    const parts = { ...this.parts };
    for (const [path, xml] of Object.entries(changed)) {
      parts[this.#nameOf(path)] = new TextEncoder().encode(xml);
    }
    return zipSync(parts, { level: 3 });
  }

  #nameOf(path: string): string {
    const name = this.#names.get(keyOf(path));
    if (name === undefined) {
      throw new InputError(this.file, `this is not an xlsx workbook: it has no ${path}`);
    }
    return name;
  }

  /** A part's links are listed in the folder `_rels` beside it. They start at the root, or in its own folder. */
  #linksOf(path: string): Link[] {
    const folder = path.replace(/[^/\\]*$/, ""), list = `${folder}_rels/${path.slice(folder.length)}.rels`;
    if (!this.#names.has(keyOf(list))) return [];
    return Array.from(this.#elements(list), ({ attributes: { Id, Type, Target = "" } }) => ({
      id: Id,
      kind: Type?.split("/").at(-1),
      path: /^[/\\]/.test(Target) ? Target : folder + Target,
    }));
  }

  #elements(path: string): Generator<XmlElement> {
    return elementsOf(this.file, this.text(path));
  }
}
