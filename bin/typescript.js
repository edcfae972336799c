/**
 * Deno runs no TypeScript under node_modules, so an installed package runs a JavaScript copy of each file of `lib`.
 * A built package comes with them. One installed from git writes them on first use: npm would run a build step only
 * after fetching every development package, and Deno's module hooks break other packages.
 */
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import * as module from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Writes a `.js` file beside each `.ts` file. `mod.js` comes last, so it shows that all are there. */
export function compile(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) =>
    /(?<!\.d)\.ts$/.test(file) && file !== "mod.ts"
  );
  for (const path of [...files, "mod.ts"].map((file) => join(folder, file))) {
    const code = module.stripTypeScriptTypes(readFileSync(path, "utf8"), { mode: "transform" });
    const partial = `${path}.${crypto.randomUUID()}.partial`;
    writeFileSync(partial, code.replace(/(["'])(\.\.?\/[\w./-]+)\.ts\1/g, "$1$2.js$1"));
    renameSync(partial, path.replace(/ts$/, "js"));
  }
}

/** Imports a module of `lib`, named without its extension. */
export function importFromLib(name) {
  if (typeof Deno === "undefined") throw new Error("lexnorm runs on Deno, not on Node.");
  const lib = new URL("../lib/", import.meta.url), folder = fileURLToPath(lib);
  if (!lib.href.includes("/node_modules/")) return import(`${lib}${name}.ts`);
  try {
    if (!existsSync(join(folder, "mod.js"))) compile(folder);
  } catch (cause) {
    throw new Error(`On first use lexnorm writes into ${folder}. Run it once as a user who may.`, { cause });
  }
  return import(`${lib}${name}.js`);
}
