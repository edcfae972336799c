/**
 * Adds a column to a sheet in place. Spreadsheet packages rebuild a workbook from the parts that they understand,
 * which loses its charts and pivot tables; here a few tags are rewritten, and every other byte is copied.
 */
import { InputError, quote } from "../base/errors.ts";
import { type Cell, MAX_COLUMNS, type SheetRow, type Workbook } from "./workbook.ts";
import { type Area, areaOf, checkCellLength, columnName, escaped } from "./workbook_xml.ts";

/** A row of the sheet, and the cell that it gains. */
export interface RowWithCell extends Pick<SheetRow, "number" | "ends"> {
  cell: Cell;
}

/** A column to add. Columns count from 0. */
export interface NewColumn {
  sheet: string;
  /** Where it goes. Nothing there or right of it has content. */
  column: number;
  /** The column that it derives from, and is as wide as. */
  source: number;
  /** In order, from the header. */
  rows: readonly RowWithCell[];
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

/** A range such as `A1:B9` or `$A$1:$B$9`, stretched to the new column if it has the source's. */
function stretched(range: string, { column, source }: NewColumn): string {
  const area = areaOf(range), [first = "", last = first] = range.split(":");
  if (!covers(area, source) || covers(area, column)) return range;
  return `${first}:${last.replace(/[A-Z]+/, columnName(column))}`;
}

/** The same for the range of each tag with one of these names. */
function withStretched(xml: string, names: string, added: NewColumn): string {
  return xml.replace(tags(names), (tag) => tag.replace(attribute("ref"), (range) => stretched(range, added)));
}

/** Puts each new cell in its place in its row, instead of any empty cell that is there for its style. */
function withCells(file: string, xml: string, prefix: string, { column, rows }: NewColumn): string {
  const pieces: string[] = [];
  let done = 0;
  for (const { number, ends, cell: { value, type, style } } of rows) {
    checkCellLength(file, value, number);
    const content = type
      ? `<${prefix}v>${escaped(value)}</${prefix}v>`
      : `<${prefix}is><${prefix}t xml:space="preserve">${escaped(value)}</${prefix}t></${prefix}is>`;
    const kind = `t="${escaped(type ?? "inlineStr")}"${style ? ` s="${escaped(style)}"` : ""}`;
    const place = ends.slice(0, column).findLast(Boolean)!;
    pieces.push(
      xml.slice(done, place),
      `<${prefix}c r="${columnName(column)}${number}" ${kind}>${content}</${prefix}c>`,
    );
    done = ends[column] ?? place;
  }
  // A row's stated extent is optional.
  return [...pieces, xml.slice(done)].map((piece) =>
    piece.replace(/(<[\w:]*row [^>]*?) spans="[^"]*"/g, "$1")
  )
    .join("");
}

/** Gives the new column a `col` tag of its own, cut out of any run of columns, which may be hidden or narrow. */
function withWidth(xml: string, prefix: string, { column, source }: NewColumn): string {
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
function withFilterName(xml: string, sheetIndex: number, added: NewColumn): string {
  return xml.replace(
    /(<[^>]*_xlnm\._FilterDatabase[^>]*>)([^<]*!)([^<!]*)/g,
    (whole, tag, sheet, range) =>
      valueOf(tag, "localSheetId") === `${sheetIndex}` ? tag + sheet + stretched(range, added) : whole,
  );
}

/** An Excel Table with the new column as its last. */
function grownTable(xml: string, added: NewColumn): string {
  const ids = Array.from(xml.matchAll(tags("tableColumn")), ([tag]) => Number(valueOf(tag, "id")));
  const name = escaped(added.rows[0]!.cell.value).replaceAll("\n", "_x000a_").replaceAll("\t", "_x0009_");
  return withStretched(xml, "table|autoFilter|sortState", added)
    .replace(tags("tableColumns"), (tag) => withValue(tag, "count", ids.length + 1))
    .replace(
      /<\/(\w+:)?tableColumns>/,
      (closing, prefix = "") =>
        `<${prefix}tableColumn id="${Math.max(...ids) + 1}" name="${name}"/>${closing}`,
    );
}

/** The new XML of the Table that holds the source column, if there is one, or else why that Table can't grow. */
function tableChange(
  workbook: Workbook,
  added: NewColumn,
): { parts?: Record<string, string>; notice?: string } {
  for (const path of workbook.linked(workbook.pathOf(added.sheet), "table")) {
    const xml = workbook.text(path), [tag = ""] = xml.match(tags("table")) ?? [];
    const area = areaOf(valueOf(tag, "ref"));
    if (!covers(area, added.source) || area.top !== added.rows[0]!.number) continue;
    const obstacle = area.right + 1 < added.column
      ? "other cells stand beside it"
      : !["", "worksheet"].includes(valueOf(tag, "tableType"))
      ? "it is filled from a query"
      : undefined;
    if (!obstacle) return { parts: { [path]: grownTable(xml, added) } };
    return {
      notice:
        `${workbook.file}: the new column is outside the Table ${quote(valueOf(tag, "displayName"))}, ` +
        `since ${obstacle}. Resize the Table before you sort it, or the rows will come apart.`,
    };
  }
  return {};
}

/** Plans the column: a `notice` for the user, if any, and a way to `write` the workbook once the cells are final. */
export function withColumn(workbook: Workbook, added: NewColumn): { notice?: string; write(): Uint8Array } {
  const { file, mainPath, sheetIndexes } = workbook, path = workbook.pathOf(added.sheet);
  if (added.column >= MAX_COLUMNS) throw new InputError(file, "this sheet has no room for another column");
  const { parts, notice } = tableChange(workbook, added);
  const write = (): Uint8Array => {
    const xml = workbook.text(path), prefix = tags("sheetData").exec(xml)?.[1] ?? "";
    const sheet = withWidth(withCells(file, xml, prefix, added), prefix, added);
    return workbook.withParts({
      ...parts,
      [path]: withStretched(sheet, "dimension|autoFilter|sortState", added),
      [mainPath]: withFilterName(workbook.text(mainPath), sheetIndexes.get(added.sheet)!, added),
    });
  };
  return { notice, write };
}
