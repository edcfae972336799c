import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** An installed package writes nothing into its own folder, which may be read-only and is lost in an upgrade. */
export const IS_PACKAGE: boolean = /[\\/]node_modules[\\/]/.test(root);

function writablePath(name: string): string {
  return IS_PACKAGE
    ? join(Deno.env.get("XDG_CACHE_HOME") || join(homedir(), ".cache"), "lexnorm", name)
    : join(root, `.${name}`);
}

/** A path inside the checkout, the installed package or the bundle. */
export function projectPath(...parts: string[]): string {
  return join(root, ...parts);
}

/** A path among the installed tools: TensorFlow's library, kernels, Python environments. `LEXNORM_TOOLS` moves them. */
export function toolsPath(...parts: string[]): string {
  return resolve(Deno.env.get("LEXNORM_TOOLS") || writablePath("tools"), ...parts);
}

/** A path in the cache of downloads, pre-trained embeddings and checkpoints. `LEXNORM_CACHE` moves it. */
export function cachePath(...parts: string[]): string {
  return resolve(Deno.env.get("LEXNORM_CACHE") || writablePath("cache"), ...parts);
}

/** A path among the run records and tables. `LEXNORM_RESULTS` moves them. */
export function resultsPath(...parts: string[]): string {
  return resolve(Deno.env.get("LEXNORM_RESULTS") || projectPath("results"), ...parts);
}

/** A path among the reader's own records. With an installed package they go under the working folder. */
export function localResultsPath(...parts: string[]): string {
  const beside = IS_PACKAGE && !Deno.env.get("LEXNORM_RESULTS");
  return beside ? resolve("results/local", ...parts) : resultsPath("local", ...parts);
}
