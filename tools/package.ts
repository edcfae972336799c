/**
 * Builds the installable package in dist/: `deno task package`. It first rewrites bin/library.js, which must name
 * everything that lib/mod.ts exports; `--names` does only that.
 */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../bin/typescript.js";
import { projectPath } from "../lib/base/paths.ts";
import manifest from "../package.json" with { type: "json" };

export const ENTRY = projectPath("bin/library.js");

/** What bin/library.js should hold. */
export async function entrySource(): Promise<string> {
  const names = Object.keys(await import("../lib/mod.ts")).sort();
  return `// deno-fmt-ignore-file
// The installed package's entry, written by tools/package.ts from lib/mod.ts.
import { importFromLib } from "./typescript.js";

export const {
${names.map((name) => `  ${name},\n`).join("")}} = await importFromLib("mod");
`;
}

/** Packs the checkout into a folder, and gives the package's path. */
export async function pack(folder: string): Promise<string> {
  const stage = await Deno.makeTempDir({ prefix: "lexnorm-package-" });
  try {
    const parts = [...manifest.files, "package.json", "README.md", "LICENSE"];
    for (const part of parts.filter((part) => existsSync(projectPath(part)))) {
      cpSync(projectPath(part), join(stage, part), { recursive: true });
    }
    compile(join(stage, "lib"));
    await Deno.mkdir(folder, { recursive: true });
    const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], {
      cwd: stage,
      encoding: "utf8",
    });
    return join(folder, name.trim());
  } finally {
    await Deno.remove(stage, { recursive: true });
  }
}

if (import.meta.main) {
  await Deno.writeTextFile(ENTRY, await entrySource());
  if (!Deno.args.includes("--names")) console.log(await pack(projectPath("dist")));
}
