import { HtmlOutput } from "./output.ts";
import {
  type Cell,
  type Column,
  latexTable,
  markdownTable,
  rowsOf,
  type TableOptions,
  textOf,
} from "./table_formats.ts";
import { asHtml, asPlain } from "./text.ts";

export type { Cell, Column, TableOptions };

function plainTable(columns: readonly Column[], { title, note }: TableOptions): string {
  const rows = rowsOf(columns).map((row) => row.map(textOf));
  const widths = columns.map((_, c) => rows.reduce((widest, row) => Math.max(widest, row[c]!.length), 0));
  const lines = rows.map((row) =>
    row.map((text, c) => columns[c]!.align === "left" ? text.padEnd(widths[c]!) : text.padStart(widths[c]!))
      .join("  ").trimEnd()
  );
  return [...title ? [asPlain(title)] : [], ...lines, ...note ? [asPlain(note)] : []].join("\n");
}

/** The colours are the theme's own. */
function htmlTable(columns: readonly Column[], { title, note }: TableOptions): string {
  const [head, ...body] = rowsOf(columns).map((row, r) => {
    const tag = r === 0 ? "th" : "td";
    const cells = row.map(({ text, detail, style }, c) =>
      `<${tag} style="text-align:${columns[c]!.align}${style ? `;${style}` : ""}">${asHtml(text)}` +
      `${detail ? ` <small style="font-weight:normal">${asHtml(detail)}</small>` : ""}</${tag}>`
    );
    return `<tr>${cells.join("")}</tr>`;
  });
  return (title ? `<p><b>${asHtml(title)}</b></p>` : "") +
    `<table style="margin-left:0"><thead>${head}</thead><tbody>${body.join("")}</tbody></table>` +
    (note ? `<p><small>${asHtml(note)}</small></p>` : "");
}

/** Columns of equal length, which show as HTML or plain text, and can be had as Markdown or LaTeX. */
export class TableOutput extends HtmlOutput {
  /** Lays the columns out. */
  constructor(private readonly columns: readonly Column[], private readonly options: TableOptions = {}) {
    super(plainTable(columns, options), htmlTable(columns, options));
  }

  /** The table as Markdown source. */
  markdown(): string {
    return markdownTable(this.columns, this.options);
  }

  /** The table as LaTeX source, which needs the booktabs, caption and adjustbox packages. */
  latex(): string {
    return latexTable(this.columns, this.options);
  }
}

export function formatNumber(value: number, digits: number): string {
  return value.toLocaleString("en-GB", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
}

function columnOf(heading: string, values: readonly unknown[], digits: number): Column {
  const numbers = values.filter((value) => typeof value === "number");
  const places = numbers.every(Number.isInteger) ? 0 : digits;
  const shown = (value: unknown): string => {
    if (typeof value === "number") return formatNumber(value, Number.isInteger(value) ? places : digits);
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (Array.isArray(value)) return value.map(shown).join(", ");
    return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
  };
  return {
    heading,
    align: numbers.length > 0 ? "right" : "left",
    cells: values.map((value) => ({ text: shown(value) })),
  };
}

/** The first `limit` items, and a note that says so if there are more. */
export function firstOf<T>(items: readonly T[], { limit = 60, note }: TableOptions): [readonly T[], string?] {
  if (items.length <= limit) return [items, note];
  return [
    items.slice(0, limit),
    `The first ${limit} of ${formatNumber(items.length, 0)}. ${note ?? ""}`.trim(),
  ];
}

/**
 * A table with a row for each object and a column for each key.
 *
 * ```ts
 * console.log(table([{ token: "ee", label: "employee", count: 751 }], { title: "Changes" }));
 * ```
 */
export function table(rows: readonly object[], options: TableOptions = {}): TableOutput {
  const [shown, note] = firstOf(rows, options);
  const entries = shown.map((row) => new Map(Object.entries(row)));
  const headings = new Set(entries.flatMap((row) => [...row.keys()]));
  const columns = [...headings].map((heading) =>
    columnOf(heading, entries.map((row) => row.get(heading)), options.digits ?? 4)
  );
  return new TableOutput(columns, { ...options, note: rows.length > 0 ? note : "No rows." });
}

/** What a heatmap's rows and columns are. */
export interface HeatmapOptions extends Omit<TableOptions, "limit"> {
  /** A heading for each row. */
  rows: readonly string[];
  /** A heading for each column. */
  columns: readonly string[];
}

/**
 * A small matrix as a table, each cell shaded by its size: blue above zero and orange below.
 *
 * ```ts
 * console.log(heatmap([[1, -0.5]], { rows: ["ee"], columns: ["x1", "x2"] }));
 * ```
 */
export function heatmap(values: readonly ArrayLike<number>[], options: HeatmapOptions): TableOutput {
  const all = values.flatMap((row) => Array.from(row));
  const largest = all.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const digits = options.digits ?? (all.every(Number.isInteger) ? 0 : 2);
  const cellOf = (value = NaN): Cell => {
    const [colour, opacity] = [value < 0 ? "230,159,0" : "60,150,220", 0.7 * Math.abs(value) / largest];
    return {
      text: formatNumber(value, digits),
      style: `background-color:rgba(${colour},${opacity.toFixed(2)})`,
    };
  };
  return new TableOutput([
    {
      heading: "",
      align: "left",
      cells: values.map((_, r) => ({ text: options.rows[r] ?? "", style: "font-weight:bold" })),
    },
    ...options.columns.map((heading, c): Column => ({
      heading,
      align: "right",
      cells: values.map((row) => cellOf(row[c])),
    })),
  ], options);
}
