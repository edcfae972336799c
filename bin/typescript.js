/**
 * Deno runs no TypeScript under node_modules, so the installed package strips its own types as it loads. That spares
 * it a build step, which an install from git could run only after fetching every development package.
 */
import { readFileSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";

const lib = new URL("../lib/", import.meta.url).href;

if (typeof Deno === "undefined") throw new Error("lexnorm runs on Deno, not on Node. See docs/install.md.");
if (lib.includes("/node_modules/")) {
  registerHooks({
    load(url, context, next) {
      if (!url.startsWith(lib) || !url.endsWith(".ts")) return next(url, context);
      const source = stripTypeScriptTypes(readFileSync(new URL(url), "utf8"), { mode: "transform" });
      return { format: "module", source, shortCircuit: true };
    },
  });
}

/** Imports a file of `lib`. A static import would be loaded before the hook is in place. */
export function importFromLib(file) {
  return import(lib + file);
}
