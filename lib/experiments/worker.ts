/** A process that runs experiments for a grid: requests come on standard input, and reports go to standard output. */
import { stdin } from "node:process";
import { createInterface } from "node:readline";
import { messageOf, Stopped } from "../base/errors.ts";
import type { Monitor, Progress } from "../base/monitor.ts";
import { runExperiment, type RunOptions } from "./run.ts";
import type { RunRequest } from "./store.ts";

export interface Order extends Omit<RunOptions, "monitor"> {
  request: RunRequest;
}

export type Report =
  | { progress: Progress }
  | { notice: string }
  | { outcome: "done" | "stopped" | "failed"; message?: string };

/** Starts each of our lines, since a library may print too. */
export const REPORT_MARK = "lexnorm-report ";

function report(message: Report): void {
  console.log(REPORT_MARK + JSON.stringify(message));
}

/** Serves until its input closes. That stops any training at a checkpoint, so a dead parent leaves no orphan. */
export async function serveGrid(signal: AbortSignal): Promise<void> {
  const closed = new AbortController(), lines = createInterface({ input: stdin });
  lines.once("close", () => closed.abort());
  const monitor: Monitor = {
    signal: AbortSignal.any([signal, closed.signal]),
    progress: (progress) => report({ progress: { ...progress, curve: undefined } }),
    notice: (notice) => report({ notice }),
  };
  for await (const line of lines) {
    const { request, ...options }: Order = JSON.parse(line);
    try {
      await runExperiment(request, { ...options, monitor });
      report({ outcome: "done" });
    } catch (error) {
      report({ outcome: error instanceof Stopped ? "stopped" : "failed", message: messageOf(error) });
    }
  }
}
