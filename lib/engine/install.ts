/** Installing tools inside the checkout, once. Nothing installed depends on where the checkout is. */
import { existsSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { diskCause, unwritable } from "../base/disk.ts";
import { LexnormError, messageOf } from "../base/errors.ts";
import { withLock } from "../base/lock.ts";
import { fingerprint } from "../base/hash.ts";
import { type Monitor, throwIfStopped } from "../base/monitor.ts";
import { toolsPath } from "../base/paths.ts";

/** Runs a program and returns its output. A failure is reported with the end of what it printed. */
export async function runTool(
  program: string,
  args: readonly string[],
  monitor: Monitor = {},
): Promise<string> {
  throwIfStopped(monitor);
  try {
    const command = new Deno.Command(program, { args: [...args], signal: monitor.signal });
    const { success, stdout, stderr } = await command.output();
    const [printed, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes).trim());
    if (success) return printed!;
    throw new LexnormError(`${program} failed: ${(errors || printed!).split("\n").slice(-6).join("\n")}`);
  } catch (error) {
    throwIfStopped(monitor);
    throw error instanceof Deno.errors.NotFound ? new LexnormError(`${program} is not installed`) : error;
  }
}

/** A folder under `.tools`, and how to fill it. */
export interface Tool {
  name: string;
  /** Whatever makes an installed copy out of date when it changes. */
  recipe: unknown;
  /** Shown when the work starts. */
  notice: string;
  /** A file in the folder without which the tool is of no use, such as a link that may have lost its target. */
  needs?: string;
  install(folder: string): Promise<unknown>;
}

const STAMP = "installed.txt";
/** A disk with less room than this counts as full. */
const FULL_BYTES = 5_000_000;

function folderOf({ name }: Tool): string {
  return join(existsSync(toolsPath()) ? Deno.realPathSync(toolsPath()) : toolsPath(), name);
}

const textOf = (path: string): string => existsSync(path) ? Deno.readTextFileSync(path) : "";

/** Whether the tool's folder is finished and up to date. */
export function isInstalled(tool: Tool): boolean {
  const folder = folderOf(tool);
  // Version 0.1.0 stamped the folder's path too. A virtual environment remembers the one at which it was made.
  const madeAt = /^command = .* -m venv (.*)$/m.exec(textOf(join(folder, "pyvenv.cfg")))?.[1];
  const stamps = [[tool.recipe], [tool.recipe, folder], [tool.recipe, madeAt]].map(fingerprint);
  return stamps.includes(textOf(join(folder, STAMP))) && existsSync(join(folder, tool.needs ?? ""));
}

/** The tool's folder, which is filled first if it is missing, unfinished or out of date. */
export async function installed(tool: Tool, monitor: Monitor = {}): Promise<string> {
  if (isInstalled(tool)) return folderOf(tool);
  return await withLock(toolsPath(`${tool.name}.lock`), async () => {
    if (!isInstalled(tool)) {
      await monitor.notice?.(tool.notice);
      await showingSeconds(`Installing ${tool.name.replace(/-[\da-f]{16}$/, "")}`, fill(tool), monitor);
    }
    return folderOf(tool);
  }, monitor);
}

async function fill(tool: Tool): Promise<void> {
  const folder = folderOf(tool);
  if (existsSync(folder)) await Deno.remove(folder, { recursive: true });
  await Deno.mkdir(folder, { recursive: true });
  try {
    await tool.install(folder);
    await Deno.writeTextFile(join(folder, STAMP), fingerprint([tool.recipe]));
  } catch (error) {
    // Python's venv does not say that the disk is full, so the disk is asked too.
    const { bavail, bsize } = statfsSync(folder);
    const cause = bavail * bsize < FULL_BYTES ? "no space left on device" : diskCause(messageOf(error));
    // Half an installation is of no use, and may be what fills the disk.
    await Deno.remove(folder, { recursive: true });
    throw cause && /space|quota/.test(cause) ? unwritable(toolsPath(tool.name), cause) : error;
  }
}

/** Neither pip nor a compiler says how far it has come, so the monitor is told how long they have run. */
async function showingSeconds(task: string, work: Promise<void>, monitor: Monitor): Promise<void> {
  const ended = new AbortController(), end = (): void => ended.abort();
  work.then(end, end);
  let done = 0;
  for (; !ended.signal.aborted; done++) {
    await monitor.progress?.({ task, done, total: Infinity, unit: "seconds" });
    await sleep(1000, undefined, { signal: ended.signal }).catch(() => {});
  }
  await monitor.progress?.({ task, done, total: done, unit: "seconds" });
  await work;
}

/** Makes a virtual environment in `folder`, and runs `pip install` there. `PYTHON` names the interpreter. */
export async function pipInstall(folder: string, args: readonly string[], monitor: Monitor): Promise<void> {
  await runTool(Deno.env.get("PYTHON") || "python3", ["-m", "venv", folder], monitor).catch(
    (error: Error) => {
      throwIfStopped(monitor);
      throw new LexnormError(
        `Python 3 with its venv module is needed (on Debian, python3-venv): ${error.message}`,
      );
    },
  );
  await runTool(join(folder, "bin/python"), ["-m", "pip", "install", "--quiet", ...args], monitor);
}

/**
 * The folder of a virtual environment that holds the packages of a requirements file. Start its programs by
 * `bin/python -m NAME`: the other scripts in `bin` name the path at which it was made.
 */
export async function pythonEnvironment(
  name: string,
  requirements: string,
  monitor: Monitor = {},
): Promise<string> {
  return await installed({
    name,
    recipe: await Deno.readTextFile(requirements),
    notice: `Installing the Python packages for ${name} into .tools/${name}; this is done once.`,
    needs: "bin/python",
    install: (folder) => pipInstall(folder, ["--requirement", requirements], monitor),
  }, monitor);
}
