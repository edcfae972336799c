/**
 * Builds the installable package in dist/: `deno task package`. It first rewrites bin/library.js, which must name
 * everything that lib/mod.ts exports; `--names` does only that.
 */
import { execFileSync } from "node:child_process";
import { projectPath } from "../lib/base/paths.ts";

export const ENTRY = projectPath("bin/library.js");

/** What bin/library.js should hold. */
export async function entrySource(): Promise<string> {
  const names = Object.keys(await import("../lib/mod.ts")).sort();
  return `// deno-fmt-ignore-file
// The installed package's entry, written by tools/package.ts from lib/mod.ts.
import { importFromLib } from "./typescript.js";

export const {
${names.map((name) => `  ${name},\n`).join("")}} = await importFromLib("mod.ts");
`;
}

/** Packs the checkout into a folder, and gives the package's path. */
export async function pack(folder: string): Promise<string> {
  await Deno.mkdir(folder, { recursive: true });
  const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], {
    cwd: projectPath(),
    encoding: "utf8",
  });
  return `${folder}/${name.trim()}`;
}

if (import.meta.main) {
  await Deno.writeTextFile(ENTRY, await entrySource());
  if (!Deno.args.includes("--names")) console.log(await pack(projectPath("dist")));
}
