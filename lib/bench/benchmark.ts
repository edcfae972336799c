/** What the rows of `lexnorm bench` share. */
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { quantile } from "../base/collections.ts";
import { LexnormError } from "../base/errors.ts";
import type { Monitor } from "../base/monitor.ts";
import { projectPath } from "../base/paths.ts";
import { installed, pipInstall, runTool } from "../engine/install.ts";

/** Higher is better. */
export interface BenchRow {
  name: string;
  unit: string;
  ours: number;
  peer: number;
  peerName: string;
}

export interface BenchContext {
  monitor: Monitor;
  /** An empty folder, removed afterwards. */
  folder: string;
  /** The program and arguments that start `lexnorm`. */
  lexnorm: readonly string[];
  backend?: string;
}

export interface Benchmark {
  /** Of its rows, for `--only`. */
  names: readonly string[];
  run(context: BenchContext): Promise<BenchRow[]>;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** A Python with these packages, installed under `.tools` for benchmarks only; or `LEXNORM_PEER_PYTHON`. */
export async function peerPython(packages: readonly string[], monitor: Monitor): Promise<string> {
  const name = `peer-${packages[0]!.replace(/\W.*/, "")}`;
  const notice = `Installing ${packages.join(", ")} into .tools/${name}, for the benchmark only.`;
  const install = (folder: string): Promise<void> => pipInstall(folder, packages, monitor);
  return Deno.env.get("LEXNORM_PEER_PYTHON") ||
    join(
      await installed({ name, recipe: packages, notice, needs: "bin/python", install }, monitor),
      "bin/python",
    );
}

/** The path of a peer's script in `tools/bench`. */
export function peerScript(name: string): string {
  const path = projectPath("tools/bench", name);
  if (existsSync(path)) return path;
  throw new LexnormError("Benchmarks run from a checkout, which has the peers' scripts.");
}

/** Runs a command from start to finish, and gives its time and the peak memory of its largest process. */
export async function measure(
  command: readonly string[],
  monitor: Monitor,
): Promise<{ seconds: number; megabytes: number }> {
  return JSON.parse(
    await runTool(Deno.env.get("PYTHON") || "python3", [peerScript("measure.py"), ...command], monitor),
  );
}

/** A program that stays running between its turns, and answers each line of JSON with another. */
export function converse(
  [program, ...args]: readonly string[],
): { ask<T>(question: unknown): Promise<T> } & Disposable {
  const child = spawn(program!, args, { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async ask<T>(question: unknown): Promise<T> {
      child.stdin.write(`${JSON.stringify(question)}\n`);
      const { done, value } = await answers.next();
      if (done) throw new LexnormError(`${args[0]} ended early.`);
      return JSON.parse(value);
    },
    [Symbol.dispose]: () => void child.kill(),
  };
}
