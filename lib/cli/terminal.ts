/** Results on standard output; progress and notices on standard error. */
import { Stopped } from "../base/errors.ts";
import type { Monitor, Progress } from "../base/monitor.ts";

/** In a log, as opposed to a terminal, progress gets a line this often. */
const LOG_MILLISECONDS = 15_000;
const encoder = new TextEncoder();
let lineIsOpen = false;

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

/** Clears the progress line, if one is showing. */
export function endProgress(): void {
  if (lineIsOpen) Deno.stderr.writeSync(encoder.encode("\r\x1b[K"));
  lineIsOpen = false;
}

export function notice(message: string): void {
  endProgress();
  console.error(message);
}

function describe({ task, done, total, unit, curve }: Progress, secondsLeft: number): string {
  const loss = curve?.at(-1)?.loss;
  const left = secondsLeft < 100 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`;
  return `${task}: ${Math.floor(done)}${Number.isFinite(total) ? ` of ${total}` : ""} ${unit}` +
    (loss === undefined ? "" : `, loss ${loss.toFixed(4)}`) +
    (Number.isFinite(secondsLeft) ? `, ${left} left` : "");
}

function progressPrinter(): (progress: Progress) => void {
  let first = { task: "", done: 0, time: 0 }, logged = performance.now();
  return (progress) => {
    const { task, done, total } = progress, time = performance.now();
    if (task !== first.task) first = { task, done, time };
    if (done >= total) return endProgress();
    const text = describe(
      progress,
      (time - first.time) / 1000 * (total - done) / Math.max(0, done - first.done),
    );
    if (Deno.stderr.isTerminal()) {
      Deno.stderr.writeSync(encoder.encode(`\r${text}\x1b[K`));
      lineIsOpen = true;
    } else if (time - logged >= LOG_MILLISECONDS) {
      console.error(text);
      logged = time;
    }
  };
}

/** A monitor for a command. Ctrl-C or SIGTERM stops the work in good order; a second one ends the process at once. */
export function terminalMonitor(stopMessage = "Stopped."): Required<Monitor> {
  const stop = new AbortController();
  let askedAt = Infinity;
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(name, () => {
      // One key press may arrive twice: from the terminal, and passed on by `deno task`.
      if (performance.now() - askedAt > 1000) Deno.exit(130);
      askedAt = Math.min(askedAt, performance.now());
      stop.abort(new Stopped(stopMessage));
    });
  }
  return { signal: stop.signal, progress: progressPrinter(), notice };
}

/** The program and arguments that start another `lexnorm` like this one. */
export function lexnormCommand(): string[] {
  return [Deno.execPath(), "run", "-A", Deno.mainModule];
}
