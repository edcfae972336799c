import { projectPath } from "../lib/base/paths.ts";

/** Starts `lexnorm` with the scratch folder as its working folder, cache and results. */
export function startLexnorm(files, args: string[], env = {}) {
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", projectPath("lib/cli/main.ts"), ...args],
    cwd: files.folder,
    env: {
      LEXNORM_CACHE: files.path("cache"),
      LEXNORM_RESULTS: files.path("results"),
      NO_COLOR: "1",
      ...env,
    },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

export async function finished(child: Deno.ChildProcess) {
  const { code, stdout, stderr } = await child.output();
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

export function lexnorm(files, args: string[], env = {}) {
  return finished(startLexnorm(files, args, env));
}

/** Waits until `find` gives something. */
export async function until(find) {
  for (let tries = 0; tries < 6000; tries++) {
    const found = await Promise.try(find).catch(() => undefined);
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`Never came true: ${find}`);
}
