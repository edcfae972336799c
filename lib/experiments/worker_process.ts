import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { IS_PACKAGE, projectPath } from "../base/paths.ts";
import { type Order, type Outcome, type Report, REPORT_MARK } from "./worker.ts";

/** Whatever carries out orders, one at a time. */
export interface Worker {
  run(order: Order, onReport: (report: Report) => void | Promise<void>): Promise<Outcome>;
  /** Asks it to stop at a checkpoint, and waits for its end. */
  close(): Promise<void>;
}

/** The program and arguments that start a worker, from a checkout, a bundle or an installed package. */
export function workerCommand(): string[] {
  const program = IS_PACKAGE
    ? ["--no-config", "--no-lock", "--node-modules-dir=manual", projectPath("bin/lexnorm.js")]
    : [projectPath("lib/cli/main.ts")];
  return [Deno.execPath(), "run", "-A", ...program, "worker"];
}

/** A grid's handle on one worker, which starts with its first order and again after it dies. */
export class WorkerProcess implements Worker {
  #live?: { child: ChildProcess; lines: AsyncIterator<string>; ended: Promise<string> };
  #ended?: Promise<string>;
  #child?: ChildProcess;

  constructor(private readonly command: readonly string[], private readonly env: Record<string, string>) {}

  async run(order: Order, onReport: (report: Report) => void | Promise<void>): Promise<Outcome> {
    const { child, lines, ended } = this.#live ??= this.#start();
    child.stdin!.write(`${JSON.stringify(order)}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const report: Report = line.value.startsWith(REPORT_MARK)
        ? JSON.parse(line.value.slice(REPORT_MARK.length))
        : { notice: line.value };
      if ("outcome" in report) return report;
      await onReport(report);
    }
    this.#live = undefined;
    return { outcome: "died", message: `its worker ended with ${await ended}` };
  }

  async close(): Promise<void> {
    const live = this.#live;
    this.#live = undefined;
    live?.child.stdin?.end();
    await (this.#ended = live?.ended ?? this.#ended);
  }

  /** Ends it at once. Its last checkpoint stays whole. */
  kill(): void {
    this.#child?.kill("SIGKILL");
  }

  #start(): { child: ChildProcess; lines: AsyncIterator<string>; ended: Promise<string> } {
    const [program, ...args] = this.command;
    const child = this.#child = spawn(program!, args, {
      env: { ...Deno.env.toObject(), ...this.env },
      stdio: ["pipe", "pipe", "inherit"],
    });
    // Writing to a dead worker fails; its death is reported by `run`.
    child.stdin.on("error", () => {});
    const ended = new Promise<string>((resolve) =>
      child.once("exit", (code, signal) => resolve(signal ?? `code ${code}`))
    );
    return { child, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator](), ended };
  }
}
