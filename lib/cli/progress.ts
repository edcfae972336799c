/** Progress and notices on standard error, and Ctrl-C. This runs on Node too. */
import { readFileSync } from "node:fs";
import process from "node:process";
import { isatty } from "node:tty";
import { Stopped } from "../base/errors.ts";
import type { Monitor, Progress } from "../base/monitor.ts";

/** In a log, as opposed to a terminal, progress gets a line this often. */
const LOG_MILLISECONDS = 15_000;
const STANDARD_ERROR = 2;
let lineIsOpen = false;

/** Clears the progress line, if one is showing. */
export function endProgress(): void {
  if (lineIsOpen) process.stderr.write("\r\x1b[K");
  lineIsOpen = false;
}

/** Tells the user something, on standard error. */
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
    if (isatty(STANDARD_ERROR)) {
      process.stderr.write(`\r${text}\x1b[K`);
      lineIsOpen = true;
    } else if (time - logged >= LOG_MILLISECONDS) {
      console.error(text);
      logged = time;
    }
  };
}

/** Whether the process was started to outlive its terminal, as by `nohup`. */
function ignoresHangUp(): boolean {
  try {
    // Linux lists the ignored signals as bits, and SIGHUP is the lowest.
    return /^SigIgn:.*[13579bdf]$/m.test(readFileSync("/proc/self/status", "utf8"));
  } catch {
    return !isatty(STANDARD_ERROR);
  }
}

// Asked before anything listens for a signal, since Deno then forgets that this one was ignored.
const OUTLIVES_TERMINAL = ignoresHangUp();

/** A monitor for a command. Ctrl-C, SIGTERM or a hang-up stops the work in good order; a second ends it at once. */
export function terminalMonitor(stopMessage = "Stopped."): Required<Monitor> {
  const stop = new AbortController();
  let askedAt = Infinity;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => {
      if (name === "SIGHUP" && OUTLIVES_TERMINAL) return;
      // One key press may arrive twice: from the terminal, and passed on by `deno task`.
      if (performance.now() - askedAt > 1000) process.exit(130);
      askedAt = Math.min(askedAt, performance.now());
      stop.abort(new Stopped(stopMessage));
    });
  }
  return { signal: stop.signal, progress: progressPrinter(), notice };
}
