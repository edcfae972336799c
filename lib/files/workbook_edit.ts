/**
 * Adds columns to a sheet, or replaces cells, in place. Spreadsheet packages rebuild a workbook from the parts that they understand,
 * which loses its charts and pivot tables; here a few tags are rewritten, and every other byte is copied.
 */
import { InputError, quote } from "../base/errors.ts";
import { type Cell, MAX_COLUMNS, type SheetRow, type Workbook } from "./workbook.ts";
import { type Area, areaOf, checkCellLength, columnName, escaped } from "./workbook_xml.ts";

/** A row of the sheet, and a new cell, or none, for each column of texts. */
export interface RowWithCells extends Pick<SheetRow, "number" | "ends"> {
  cells: (Cell | undefined)[];
}

/** New cells for some columns of texts. Columns count from 0. */
export interface NewCells {
  sheet: string;
  /** The columns that they derive from. */
  sources: readonly number[];
  /** In order. */
  rows: readonly RowWithCells[];
}

/** Columns to add, each as wide as its source. Their rows start with the header. */
export interface NewColumns extends NewCells {
  /** Where the first goes. The cells that they take have no content. */
  column: number;
}

/** In characters, where the source has no width of its own. */
const DEFAULT_WIDTH = "40";

/** Finds the opening tags with these names. The first group is any prefix, such as `x:`. */
const tags = (names: string): RegExp => new RegExp(`<(\\w+:)?(?:${names})(?=[\\s/>])[^>]*>`, "g");
const attribute = (name: string): RegExp => new RegExp(`(?<=\\s${name}=["'])[^"']*`);
const valueOf = (tag: string, name: string): string => attribute(name).exec(tag)?.[0] ?? "";
const withValue = (tag: string, name: string, value: number): string =>
  tag.replace(attribute(name), `${value}`);
const covers = ({ left, right }: Area, column: number): boolean => left <= column && column <= right;

const holdsSource = (area: Area, { sources }: NewCells): boolean =>
  sources.some((source) => covers(area, source));
const prefixOf = (xml: string): string => tags("sheetData").exec(xml)?.[1] ?? "";

/** A range such as `A1:B9` or `$A$1:$B$9`, stretched to the last new column if it then has a source's too. */
function stretched(range: string, added: NewColumns): string {
  const area = areaOf(range), [first = "", last = first] = range.split(":");
  const right = added.column + added.sources.length - 1;
  const startsAtHeader = area.top === added.rows[0]!.number;
  if (area.right >= right || !holdsSource(startsAtHeader ? { ...area, right } : area, added)) return range;
  return `${first}:${last.replace(/[A-Z]+/, columnName(right))}`;
}

/** The same for the range of each tag with one of these names. */
function withStretched(xml: string, names: string, added: NewColumns): string {
  return xml.replace(tags(names), (tag) => tag.replace(attribute("ref"), (range) => stretched(range, added)));
}

function cellXml(
  file: string,
  prefix: string,
  [column, row]: [number, number],
  { value, type, style }: Cell,
): string {
  checkCellLength(file, value, row);
  const content = type
    ? `<${prefix}v>${escaped(value)}</${prefix}v>`
    : `<${prefix}is><${prefix}t xml:space="preserve">${escaped(value)}</${prefix}t></${prefix}is>`;
  const kind = `t="${escaped(type ?? "inlineStr")}"${style ? ` s="${escaped(style)}"` : ""}`;
  return `<${prefix}c r="${columnName(column)}${row}" ${kind}>${content}</${prefix}c>`;
}

/** Puts each new cell in its place in its row, instead of any empty cell that is there for its style. */
function withCells(file: string, xml: string, prefix: string, { column: first, rows }: NewColumns): string {
  const pieces: string[] = [];
  let done = 0;
  for (const { number, ends, cells } of rows) {
    cells.forEach((cell, i) => {
      if (!cell) return;
      const column = first + i, place = ends.slice(0, column).findLast(Boolean)!;
      pieces.push(xml.slice(done, place), cellXml(file, prefix, [column, number], cell));
      done = ends[column] ?? place;
    });
  }
  // A row's stated extent is optional.
  return [...pieces, xml.slice(done)].map((piece) =>
    piece.replace(/(<[\w:]*row [^>]*?) spans="[^"]*"/g, "$1")
  )
    .join("");
}

/** Gives a new column a `col` tag of its own, cut out of any run of columns, which may be hidden or narrow. */
function withWidth(xml: string, prefix: string, column: number, source: number): string {
  const runs = Array.from(xml.matchAll(tags("col")), ([tag]) => ({
    tag: tag.replace(/\/?>$/, "/>"),
    min: Number(valueOf(tag, "min")),
    max: Number(valueOf(tag, "max")),
  }));
  // These tags count columns from 1.
  const own = column + 1, sourceRun = runs.find(({ min, max }) => min <= source + 1 && source + 1 <= max);
  const width = Number(valueOf(sourceRun?.tag ?? "", "width")) || DEFAULT_WIDTH;
  const cols = [
    ...runs.filter(({ min }) => min < own).map(({ tag, max }) =>
      withValue(tag, "max", Math.min(max, own - 1))
    ),
    `<${prefix}col min="${own}" max="${own}" width="${width}" customWidth="1"/>`,
    ...runs.filter(({ max }) => max > own).map(({ tag, min }) =>
      withValue(tag, "min", Math.max(min, own + 1))
    ),
  ].join("");
  const start = xml.search(tags("cols|sheetData")), end = xml.search(tags("sheetData"));
  return `${xml.slice(0, start)}<${prefix}cols>${cols}</${prefix}cols>${xml.slice(end)}`;
}

/** Excel keeps each filter's range a second time, as a hidden name of the workbook. */
function withFilterName(xml: string, sheetIndex: number, added: NewColumns): string {
  return xml.replace(
    /(<[^>]*_xlnm\._FilterDatabase[^>]*>)([^<]*!)([^<!]*)/g,
    (whole, tag, sheet, range) =>
      valueOf(tag, "localSheetId") === `${sheetIndex}` ? tag + sheet + stretched(range, added) : whole,
  );
}

/** An Excel Table with the new columns as its last. */
function grownTable(xml: string, added: NewColumns): string {
  const ids = Array.from(xml.matchAll(tags("tableColumn")), ([tag]) => Number(valueOf(tag, "id")));
  const names = added.rows[0]!.cells.map((cell) =>
    escaped(cell!.value).replaceAll("\n", "_x000a_").replaceAll("\t", "_x0009_")
  );
  return withStretched(xml, "table|autoFilter|sortState", added)
    .replace(tags("tableColumns"), (tag) => withValue(tag, "count", ids.length + names.length))
    .replace(
      /<\/(\w+:)?tableColumns>/,
      (closing, prefix = "") =>
        names.map((name, i) => `<${prefix}tableColumn id="${Math.max(...ids) + 1 + i}" name="${name}"/>`)
          .join("") +
        closing,
    );
}

/** An Excel Table of a sheet. */
interface Table {
  path: string;
  /** Its opening tag. */
  tag: string;
  area: Area;
  /** Whether it starts at the header of these cells, and has one of their source columns. */
  holds(cells: NewCells): boolean;
}

/** The Excel Tables of a sheet. */
export function tablesOf(workbook: Workbook, sheet: string): Table[] {
  return workbook.linked(workbook.pathOf(sheet), "table").map((path) => {
    const [tag = ""] = workbook.text(path).match(tags("table")) ?? [], area = areaOf(valueOf(tag, "ref"));
    return {
      path,
      tag,
      area,
      holds: (cells) => holdsSource(area, cells) && area.top === cells.rows[0]!.number,
    };
  });
}

/** Whether a cell is in a Table's header or row of totals. The Table has those texts too, and the two must agree. */
export function isLabelOf({ tag, area }: Table, column: number, row: number): boolean {
  if (!covers(area, column)) return false;
  return row === area.top && valueOf(tag, "headerRowCount") !== "0" ||
    row === area.bottom && valueOf(tag, "totalsRowCount") === "1";
}

/** The new XML of a Table that holds a source column, or else why that Table can't grow. */
function tableChanges(
  workbook: Workbook,
  added: NewColumns,
): { parts: Record<string, string>; notices: string[] } {
  const parts: Record<string, string> = {}, notices: string[] = [];
  for (const { path, tag, area, holds } of tablesOf(workbook, added.sheet)) {
    if (!holds(added)) continue;
    const obstacle = area.right + 1 < added.column
      ? "other cells stand beside it"
      : !["", "worksheet"].includes(valueOf(tag, "tableType"))
      ? "it is filled from a query"
      : undefined;
    if (!obstacle) {
      parts[path] = grownTable(workbook.text(path), added);
      continue;
    }
    notices.push(
      `${workbook.file}: the new column is outside the Table ${quote(valueOf(tag, "displayName"))}, ` +
        `since ${obstacle}. Resize the Table before you sort it, or the rows will come apart.`,
    );
  }
  return { parts, notices };
}

/** Plans the columns: `notices` for the user, and a way to `write` the workbook once the cells are final. */
export function withColumns(
  workbook: Workbook,
  added: NewColumns,
): { notices: string[]; write(): Uint8Array } {
  const { file, mainPath, sheetIndexes } = workbook, path = workbook.pathOf(added.sheet);
  if (added.column + added.sources.length > MAX_COLUMNS) {
    throw new InputError(file, "this sheet has no room for another column");
  }
  const { parts, notices } = tableChanges(workbook, added);
  const write = (): Uint8Array => {
    const xml = workbook.text(path), prefix = prefixOf(xml);
    const sheet = added.sources.reduce(
      (sheet, source, i) => withWidth(sheet, prefix, added.column + i, source),
      withCells(file, xml, prefix, added),
    );
    return workbook.withParts({
      ...parts,
      [path]: withStretched(sheet, "dimension|autoFilter|sortState", added),
      [mainPath]: withFilterName(workbook.text(mainPath), sheetIndexes.get(added.sheet)!, added),
    });
  };
  return { notices, write };
}

/** The workbook with each `changed` cell in the place of the one that it derives from. */
export function withReplaced(
  workbook: Workbook,
  { sheet, sources, rows }: NewCells,
  changed: ReadonlySet<Cell>,
): Uint8Array {
  const path = workbook.pathOf(sheet),
    xml = workbook.text(path),
    prefix = prefixOf(xml),
    pieces: string[] = [];
  const leftToRight = [...sources.entries()].sort(([, a], [, b]) => a - b);
  let done = 0;
  for (const { number, ends, cells } of rows) {
    for (const [i, column] of leftToRight) {
      if (!changed.has(cells[i]!)) continue;
      const start = [...xml.slice(done, ends[column]).matchAll(tags("c"))].at(-1)!.index;
      pieces.push(xml.slice(done, done + start), cellXml(workbook.file, prefix, [column, number], cells[i]!));
      done = ends[column]!;
    }
  }
  return workbook.withParts({ [path]: pieces.join("") + xml.slice(done) });
}
