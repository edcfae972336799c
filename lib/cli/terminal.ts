/** Results on standard output; progress and notices on standard error. */
export { endProgress, notice, terminalMonitor } from "./progress.ts";

const encoder = new TextEncoder();

/** Writes to standard output, all of it, before the process may end. */
export async function print(text: string): Promise<void> {
  await ReadableStream.from([encoder.encode(text)]).pipeTo(Deno.stdout.writable, { preventClose: true });
}

export function printJson(value: unknown): Promise<void> {
  return print(`${JSON.stringify(value)}\n`);
}

/** Rows of cells in columns. */
export function printColumns(rows: readonly (readonly (string | number)[])[]): Promise<void> {
  const width = (i: number): number =>
    Math.max(...rows.map((row) => i < row.length - 1 ? String(row[i]).length : 0));
  const lines = rows.map((row) => row.map((cell, i) => String(cell).padEnd(width(i))).join("  ").trimEnd());
  return print(`${lines.join("\n")}\n`);
}

/** The program and arguments that start another `lexnorm` like this one. */
export function lexnormCommand(): string[] {
  return [Deno.execPath(), "run", "-A", Deno.mainModule];
}
