import { htmlOutput, type Output } from "./output.ts";
import { asHtml, asPlain } from "./text.ts";

export interface TableOptions {
  title?: string;
  /** Small print under the table. */
  note?: string;
  /** Decimal places in a column that has fractions; 4 by default, as in the paper. */
  digits?: number;
  /** The most rows to show; 60 by default. */
  limit?: number;
}

/** A table's cell, ready to lay out. */
export interface Cell {
  text: string;
  /** Smaller text after it, such as an interval. */
  detail?: string;
  /** CSS for the HTML form. */
  style?: string;
}

export interface Column {
  heading: string;
  align: "left" | "right";
  cells: readonly Cell[];
}

/** Lays out columns of equal length as HTML and as plain text. The colours are the theme's own. */
export function layOut(columns: readonly Column[], { title, note }: TableOptions = {}): Output {
  const height = columns[0]?.cells.length ?? 0;
  const rowsOf = (cells: string[][]): string[][] =>
    Array.from({ length: height + 1 }, (_, r) => cells.map((column) => column[r]!));

  const plain = columns.map(({ heading, align, cells }) => {
    const texts = [heading, ...cells.map(({ text, detail }) => detail ? `${text} ${detail}` : text)].map(
      asPlain,
    );
    const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
    return texts.map((text) => align === "left" ? text.padEnd(width) : text.padStart(width));
  });
  const lines = rowsOf(plain).map((row) => row.join("  ").trimEnd());

  const rich = columns.map(({ heading, align, cells }) => [
    `<th style="text-align:${align}">${asHtml(heading)}</th>`,
    ...cells.map(({ text, detail, style }) =>
      `<td style="text-align:${align}${style ? `;${style}` : ""}">${asHtml(text)}` +
      `${detail ? ` <small style="font-weight:normal">${asHtml(detail)}</small>` : ""}</td>`
    ),
  ]);
  const [head, ...body] = rowsOf(rich).map((row) => `<tr>${row.join("")}</tr>`);

  return htmlOutput(
    [...title ? [asPlain(title)] : [], ...lines, ...note ? [asPlain(note)] : []].join("\n"),
    (title ? `<p><b>${asHtml(title)}</b></p>` : "") +
      `<table style="margin-left:0"><thead>${head}</thead><tbody>${body.join("")}</tbody></table>` +
      (note ? `<p><small>${asHtml(note)}</small></p>` : ""),
  );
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
  const textOf = (value: unknown): string => {
    if (typeof value === "number") return formatNumber(value, Number.isInteger(value) ? places : digits);
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (Array.isArray(value)) return value.map(textOf).join(", ");
    return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
  };
  return {
    heading,
    align: numbers.length > 0 ? "right" : "left",
    cells: values.map((value) => ({ text: textOf(value) })),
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
export function table(rows: readonly object[], options: TableOptions = {}): Output {
  const [shown, note] = firstOf(rows, options);
  const entries = shown.map((row) => new Map(Object.entries(row)));
  const headings = new Set(entries.flatMap((row) => [...row.keys()]));
  const columns = [...headings].map((heading) =>
    columnOf(heading, entries.map((row) => row.get(heading)), options.digits ?? 4)
  );
  return layOut(columns, { ...options, note: rows.length > 0 ? note : "No rows." });
}

export interface HeatmapOptions extends Omit<TableOptions, "limit"> {
  rows: readonly string[];
  columns: readonly string[];
}

/** A small matrix as a table, each cell shaded by its size: blue above zero and orange below. */
export function heatmap(values: readonly ArrayLike<number>[], options: HeatmapOptions): Output {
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
  return layOut([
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
