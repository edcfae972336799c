/** A stored table, laid out as the paper has it. */
import { type Metric, METRIC_NAMES } from "../evaluation/metrics.ts";
import {
  findSideBySide,
  type FoundCell,
  type FoundTable,
  type TableQuery,
} from "../experiments/find_table.ts";
import { originOf, ownNote, pretrainingNote, shortDevicesOf } from "../experiments/origin.ts";
import type { FindOptions } from "../experiments/store.ts";
import type { Table } from "../experiments/table.ts";
import { type Cell, type Column, formatNumber, TableOutput } from "./table.ts";

/** One line of the table: our figures at one preset, or the published ones. */
interface Line {
  dataset: string;
  row: string;
  source: string;
  cellAt(column: string): Cell | undefined;
}

const NOT_RUN: Cell = { text: "not run", style: "font-style:italic" };

const figureOf = (value: number): string =>
  formatNumber(value, Math.abs(value) < 1 && value !== 0 ? 4 : Number.isInteger(value) ? 0 : 2);

function ourCell(cell: FoundCell, usual: Metric, namesDevice = false): Cell {
  const { value, low, high, runs, metric, measure, shortPretraining } = cell;
  if (value === undefined) return NOT_RUN;
  const marks = [namesDevice && shortDevicesOf(runs), shortPretraining && "short pre-training", ownNote(runs)]
    .filter(Boolean).join(", ");
  const details = [
    low !== undefined && high !== undefined && `±${formatNumber((high - low) / 2, 3)}`,
    !measure && metric !== usual && METRIC_NAMES[metric],
    runs.length > 1 && `×${runs.length}`,
    marks && `(${marks})`,
  ];
  const text = measure ? figureOf(value) : formatNumber(value, 4);
  return { text, detail: details.filter(Boolean).join(" "), style: "font-weight:bold" };
}

/** The cells of each row. A cell that names no row, as the baseline doesn't, joins its dataset's first. */
function rowsOf(cells: readonly FoundCell[]): FoundCell[][] {
  return [...Map.groupBy(cells, ({ dataset }) => dataset).values()].flatMap((own) => {
    const first = own.find(({ row }) => row)?.row;
    const joins = ({ column }: FoundCell): boolean => !own.some((cell) => cell.row && cell.column === column);
    return [...Map.groupBy(own, (cell) => cell.row ?? (joins(cell) ? first : undefined)).values()];
  });
}

/** A row's lines: ours at the table's first preset, ours at `paper` if any of it is run, and the published. */
function linesOf(cells: readonly FoundCell[], { metric, cells: all }: FoundTable): Line[] {
  const { dataset } = cells[0]!, row = cells.find(({ row }) => row)?.row ?? "", preset = all[0]!.preset;
  const isTwin = (cell: FoundCell): boolean => cell.preset !== preset && !cell.baseline;
  const usual = cells.filter((cell) => !isTwin(cell)), twins = cells.filter(isTwin);
  const among = (some: readonly FoundCell[], column: string): FoundCell | undefined =>
    some.find((cell) => cell.column === column);
  const ours: Line = {
    dataset,
    row,
    source: all.some(isTwin) ? `ours, ${preset} preset` : "ours",
    cellAt: (column) => among(usual, column) && ourCell(among(usual, column)!, metric),
  };
  const devices = shortDevicesOf(twins.flatMap(({ runs }) => runs));
  const fullSize: Line = {
    dataset,
    row: "",
    source: `ours, paper preset, ${devices}`,
    cellAt(column) {
      const twin = among(twins, column), cell = among(usual, column);
      if (twin) return ourCell(twin, metric, shortDevicesOf(twin.runs) !== devices);
      return cell && !cell.baseline ? NOT_RUN : undefined;
    },
  };
  const published: Line = {
    dataset,
    row: "",
    source: "published",
    cellAt(column) {
      const figure = among(usual, column)?.published;
      return figure === undefined ? undefined : { text: figureOf(figure) };
    },
  };
  const isPublished = cells.some((cell) => cell.published !== undefined);
  return [ours, ...twins.length > 0 ? [fullSize] : [], ...isPublished ? [published] : []];
}

function noteOf({ metric, dev, cells, notes = [] }: FoundTable): string {
  const hasPublished = (dataset: string): boolean =>
    cells.some((cell) => cell.dataset === dataset && cell.published !== undefined);
  return [
    `${cells.some(({ measure }) => !measure) ? `${METRIC_NAMES[metric]} on` : "On"} the ${
      dev ? "development" : "test"
    } set.`,
    `Ours: ${originOf(cells)}.`,
    cells.some(({ low }) => low !== undefined) && "± is half the width of the 95% bootstrap interval.",
    cells.some((cell) => cell.runs.length > 1) ? "×N marks a mean of N seeds." : "One seed each.",
    hasPublished("us-accidents-1k") && "The published US figures are from nine times our training data.",
    ...notes,
    pretrainingNote(cells),
  ].filter(Boolean).join(" ");
}

/**
 * A table of the paper as far as it is stored, with the published figures under ours. The reader's own runs are
 * preferred, and counted; a cell with no record reads "not run". Unless the query names a preset, any `paper` runs
 * have a line of their own under the `cpu` ones.
 *
 * ```ts
 * console.log(await resultsTable("table3", { datasets: ["twitter"] }));
 * ```
 */
export async function resultsTable(
  choice: string | Table,
  query: TableQuery & FindOptions = {},
): Promise<TableOutput> {
  const found = await findSideBySide(choice, query);
  const lines = rowsOf(found.cells).flatMap((cells) => linesOf(cells, found));
  const column = (heading: string, cellOf: (line: Line, i: number) => Cell | undefined): Column => ({
    heading,
    align: "left",
    cells: lines.map((line, i) => cellOf(line, i) ?? { text: "" }),
  });
  const names = [
    column("Dataset", ({ dataset }, i) => dataset === lines[i - 1]?.dataset ? undefined : { text: dataset }),
    column("", ({ row }) => ({ text: row })),
    column("", ({ source }) => lines.every((line) => line.source === "ours") ? undefined : { text: source }),
  ].filter(({ cells }) => cells.some(({ text }) => text));
  const headings = new Set(found.cells.map((cell) => cell.column));
  const figures = [...headings].map((heading) => column(heading, (line) => line.cellAt(heading)));
  return new TableOutput([...names, ...figures], { title: found.title, note: noteOf(found) });
}
