/** Writes a new xlsx workbook with one sheet, for a person to read and correct. */
import { strToU8, Zip, ZipDeflate } from "fflate";
import { joinBytes } from "../base/bytes.ts";
import { chunks, range, Vocabulary } from "../base/collections.ts";
import { checkCellLength, columnName, escaped } from "./workbook_xml.ts";

/** A table under a bold header, which stays in view. */
export interface NewSheet {
  name: string;
  /** A `width` is in characters. In a column that `isText`, even a typed `3/8` or `=A1` stays text. */
  columns: readonly { heading: string; width: number; isText: boolean }[];
  rows: readonly NewRow[];
}

/** A row of a {@link NewSheet}. */
export interface NewRow {
  cells: readonly (string | number)[];
  hasLineAbove?: boolean;
  /** The column, from 0, whose cell is yellow. */
  highlighted?: number;
}

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINK_TYPES = `${SCHEMAS}/officeDocument/2006/relationships`;

/** A cell's style is the sum of those that it has. */
const STYLE = { text: 1, bold: 2, highlighted: 4, lineAbove: 8 };

/** The style sheet, with an entry for each such sum. The format 49 is Excel's Text, and it keeps two fills for itself. */
function styles(): string {
  const font = '<sz val="11"/><name val="Calibri"/>';
  const entries = range(16).map((style) =>
    `<xf numFmtId="${style & STYLE.text ? 49 : 0}" fontId="${style & STYLE.bold ? 1 : 0}" ` +
    `fillId="${style & STYLE.highlighted ? 2 : 0}" borderId="${style & STYLE.lineAbove ? 1 : 0}" xfId="0" ` +
    'applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1"/>'
  );
  return `<styleSheet ${MAIN}>
<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFFFE699"/></patternFill></fill></fills>
<borders count="2"><border><left/><right/><top/><bottom/><diagonal/></border>
<border><left/><right/><top style="thin"/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${entries.length}">${entries.join("")}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;
}

/** The sheet's XML, in pieces. Each text is numbered in `strings`. */
function* worksheet(file: string, { columns, rows }: NewSheet, strings: Vocabulary): Generator<string> {
  const columnStyles = columns.map(({ isText }) => isText ? STYLE.text : 0);
  const rowXml = ({ cells, hasLineAbove, highlighted }: NewRow, number: number): string => {
    const rowStyle = (number === 1 ? STYLE.bold : 0) + (hasLineAbove ? STYLE.lineAbove : 0);
    const written = cells.map((value, i) => {
      const style = rowStyle + columnStyles[i]! + (i === highlighted ? STYLE.highlighted : 0);
      const start = `<c r="${columnName(i)}${number}" s="${style}"`;
      if (typeof value === "number") return `${start}><v>${value}</v></c>`;
      checkCellLength(file, value, number);
      return value === "" ? `${start}/>` : `${start} t="s"><v>${strings.add(value)}</v></c>`;
    });
    return `<row r="${number}">${written.join("")}</row>`;
  };
  const widths = columns.map(({ width }, i) =>
    `<col min="${i + 1}" max="${i + 1}" width="${width}" style="${columnStyles[i]}" customWidth="1"/>`
  );
  yield `<worksheet ${MAIN}><dimension ref="A1:${columnName(columns.length - 1)}${rows.length + 1}"/>
<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews><cols>${widths.join("")}</cols><sheetData>`;
  let number = 0;
  for (const some of chunks([{ cells: columns.map(({ heading }) => heading) }, ...rows], 1000)) {
    yield some.map((row) => rowXml(row, ++number)).join("");
  }
  yield "</sheetData></worksheet>";
}

function* sharedStrings(strings: Vocabulary): Generator<string> {
  yield `<sst ${MAIN}>`;
  for (const some of chunks(strings.items, 1000)) {
    yield some.map((text) => `<si><t xml:space="preserve">${escaped(text)}</t></si>`).join("");
  }
  yield "</sst>";
}

/** The parts under `xl/` that the workbook links to, by their kinds. The sheet comes first, so its link is `rId1`. */
const LINKED = {
  worksheet: "worksheets/sheet1.xml",
  styles: "styles.xml",
  sharedStrings: "sharedStrings.xml",
};

function links(targets: Record<string, string>): string {
  const each = Object.entries(targets).map(([kind, target], i) =>
    `<Relationship Id="rId${i + 1}" Type="${LINK_TYPES}/${kind}" Target="${target}"/>`
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join("")}</Relationships>`;
}

function contentTypes(): string {
  const each = Object.entries({ "sheet.main": "workbook.xml", ...LINKED }).map(([kind, part]) =>
    `<Override PartName="/xl/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`
  );
  return `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>${each.join("")}</Types>`;
}

/** The bytes of a workbook that holds this sheet. `file` is its name in messages. */
export function newWorkbook(file: string, sheet: NewSheet): Uint8Array {
  const strings = new Vocabulary(), zipped: Uint8Array[] = [];
  const parts: Record<string, Iterable<string>> = {
    "[Content_Types].xml": [contentTypes()],
    "_rels/.rels": [links({ officeDocument: "xl/workbook.xml" })],
    "xl/_rels/workbook.xml.rels": [links(LINKED)],
    "xl/workbook.xml": [
      `<workbook ${MAIN} xmlns:r="${LINK_TYPES}"><bookViews><workbookView/></bookViews>`,
      `<sheets><sheet name="${escaped(sheet.name)}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    ],
    [`xl/${LINKED.styles}`]: [styles()],
    [`xl/${LINKED.worksheet}`]: worksheet(file, sheet, strings),
    // Last, since writing the sheet gathers them.
    [`xl/${LINKED.sharedStrings}`]: sharedStrings(strings),
  };
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    zipped.push(piece);
  });
  for (const [name, pieces] of Object.entries(parts)) {
    const part = new ZipDeflate(name, { level: 3 });
    // One date for all, so that the same sheet gives the same bytes.
    part.mtime = new Date(2000, 0, 1);
    zip.add(part);
    part.push(strToU8('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'));
    for (const piece of pieces) part.push(strToU8(piece));
    part.push(new Uint8Array(), true);
  }
  zip.end();
  return joinBytes(zipped);
}
