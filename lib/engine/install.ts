/** Installing tools inside the checkout, once. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { LexnormError } from "../base/errors.ts";
import { withLock } from "../base/lock.ts";
import { fingerprint } from "../base/hash.ts";
import type { Monitor } from "../base/monitor.ts";
import { toolsPath } from "../base/paths.ts";

/** Runs a program and returns its output. A failure is reported with the end of what it printed. */
export async function runTool(
  program: string,
  args: readonly string[],
  { signal }: Monitor = {},
): Promise<string> {
  try {
    const { success, stdout, stderr } = await new Deno.Command(program, { args: [...args], signal }).output();
    const [printed, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes).trim());
    if (success) return printed!;
    throw new LexnormError(`${program} failed: ${(errors || printed!).split("\n").slice(-6).join("\n")}`);
  } catch (error) {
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
  install(folder: string): Promise<unknown>;
}

const STAMP = "installed.txt";

function folderOf({ name }: Tool): string {
  return join(existsSync(toolsPath()) ? Deno.realPathSync(toolsPath()) : toolsPath(), name);
}

// Installed tools hold absolute paths, so moving the checkout outdates them too.
const stampOf = (tool: Tool): string => fingerprint([tool.recipe, folderOf(tool)]);

export function isInstalled(tool: Tool): boolean {
  const stamp = join(folderOf(tool), STAMP);
  return existsSync(stamp) && Deno.readTextFileSync(stamp) === stampOf(tool);
}

/** The tool's folder, which is filled first if it is missing, unfinished or out of date. */
export async function installed(tool: Tool, monitor: Monitor = {}): Promise<string> {
  if (isInstalled(tool)) return folderOf(tool);
  return await withLock(toolsPath(`${tool.name}.lock`), async () => {
    const folder = folderOf(tool);
    if (isInstalled(tool)) return folder;
    await monitor.notice?.(tool.notice);
    if (existsSync(folder)) await Deno.remove(folder, { recursive: true });
    await Deno.mkdir(folder, { recursive: true });
    await tool.install(folder);
    await Deno.writeTextFile(join(folder, STAMP), stampOf(tool));
    return folder;
  });
}

/** Makes a virtual environment in `folder`, and runs `pip install` there. `PYTHON` names the interpreter. */
export async function pipInstall(folder: string, args: readonly string[], monitor: Monitor): Promise<void> {
  await runTool(Deno.env.get("PYTHON") || "python3", ["-m", "venv", folder], monitor).catch(
    (error: Error) => {
      throw new LexnormError(
        `Python 3 with its venv module is needed (on Debian, python3-venv): ${error.message}`,
      );
    },
  );
  await runTool(join(folder, "bin/python"), ["-m", "pip", "install", "--quiet", ...args], monitor);
}

/** The folder of a virtual environment that holds the packages of a requirements file. */
export async function pythonEnvironment(
  name: string,
  requirements: string,
  monitor: Monitor = {},
): Promise<string> {
  return await installed({
    name,
    recipe: await Deno.readTextFile(requirements),
    notice: `Installing the Python packages for ${name} into .tools/${name}; this is done once.`,
    install: (folder) => pipInstall(folder, ["--requirement", requirements], monitor),
  }, monitor);
}
