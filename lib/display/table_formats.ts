/** A laid-out table, and its Markdown or LaTeX source. Its text stays text in both. */
import { asPlain } from "./text.ts";

/** What goes round a table, and how much of it is shown. */
export interface TableOptions {
  /** In bold above the table. */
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
  /** What it says. */
  text: string;
  /** Smaller text after it, such as an interval. */
  detail?: string;
  /** CSS for the HTML form. */
  style?: string;
}

/** A table's column, ready to lay out. */
export interface Column {
  /** What stands above it. */
  heading: string;
  /** The side that its text keeps to. */
  align: "left" | "right";
  /** One for each row. */
  cells: readonly Cell[];
}

/** The headings, and then each row. */
export function rowsOf(columns: readonly Column[]): Cell[][] {
  const rows = (columns[0]?.cells ?? []).map((_, r) => columns.map(({ cells }) => cells[r]!));
  return [columns.map(({ heading }) => ({ text: heading })), ...rows];
}

export const textOf = ({ text, detail }: Cell): string => asPlain(detail ? `${text} ${detail}` : text);

function asMarkdown(text: string): string {
  return asPlain(text).replace(/[\\`*_[\]<>|$&~]/g, "\\$&");
}

export function markdownTable(columns: readonly Column[], { title, note }: TableOptions): string {
  const [head, ...body] = rowsOf(columns).map((row) => `| ${row.map(textOf).map(asMarkdown).join(" | ")} |`);
  const rule = `|${columns.map(({ align }) => align === "left" ? "---" : "--:").join("|")}|`;
  const parts = [
    title && `**${asMarkdown(title)}**`,
    [head, rule, ...body].join("\n"),
    note && asMarkdown(note),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

const LATEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // At the start of a row, either would be read as part of the line break before it.
  "[": "{[}",
  "*": "{*}",
  "±": "$\\pm$",
  "×": "$\\times$",
  "−": "$-$",
  "→": "$\\rightarrow$",
  "∅": "$\\emptyset$",
};

function asLatex(text: string): string {
  return asPlain(text).replace(/[&%$#_{}\\~^<>|[*±×−→∅]/g, (mark) => LATEX[mark] ?? `\\${mark}`);
}

/** A `table` environment, which needs the booktabs, caption and adjustbox packages. */
export function latexTable(columns: readonly Column[], { title, note }: TableOptions): string {
  const [head, ...body] = rowsOf(columns).map((row) => `${row.map(textOf).map(asLatex).join(" & ")} \\\\`);
  return [
    "\\begin{table}",
    "\\centering",
    ...title ? [`\\caption*{${asLatex(title)}}`] : [],
    "\\begin{adjustbox}{max width=\\linewidth}",
    `\\begin{tabular}{${columns.map(({ align }) => align[0]).join("")}}`,
    "\\toprule",
    head,
    "\\midrule",
    ...body,
    "\\bottomrule",
    "\\end{tabular}",
    "\\end{adjustbox}",
    ...note ? [`\\par\\smallskip{\\footnotesize ${asLatex(note)}\\par}`] : [],
    "\\end{table}\n",
  ].join("\n");
}
