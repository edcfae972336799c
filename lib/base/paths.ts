import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** A path inside the checkout, the installed package or the bundle. */
export function projectPath(...parts: string[]): string {
  return join(root, ...parts);
}

/** A path among the installed tools: TensorFlow's library, compiled kernels, Python environments. */
export function toolsPath(...parts: string[]): string {
  return projectPath(".tools", ...parts);
}

/** A path in the cache of downloads, pre-trained embeddings and checkpoints. `LEXNORM_CACHE` moves it. */
export function cachePath(...parts: string[]): string {
  return resolve(Deno.env.get("LEXNORM_CACHE") || projectPath(".cache"), ...parts);
}

/** A path among the run records and tables. `LEXNORM_RESULTS` moves them. */
export function resultsPath(...parts: string[]): string {
  return resolve(Deno.env.get("LEXNORM_RESULTS") || projectPath("results"), ...parts);
}
