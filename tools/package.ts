/**
 * Builds the installable packages, lexnorm and lexnorm-clean, in dist/: `deno task package`. It first rewrites
 * bin/library.js, which must name everything that lib/mod.ts exports; `--names` does only that.
 */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../bin/typescript.js";
import { projectPath } from "../lib/base/paths.ts";
import { PACKED_PAGE } from "../lib/page/built.ts";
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

/** Has npm pack the files that `layOut` writes. Gives the package's path, which is in `folder`. */
async function packed(folder: string, layOut: (stage: string) => void | Promise<void>): Promise<string> {
  const stage = await Deno.makeTempDir({ prefix: "lexnorm-package-" });
  try {
    await layOut(stage);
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

/** Packs the checkout as `lexnorm` into a folder, and gives the package's path. */
export function pack(folder: string): Promise<string> {
  return packed(folder, async (stage) => {
    const parts = [...manifest.files, "package.json", "README.md", "LICENSE"];
    for (const part of parts.filter((part) => existsSync(projectPath(part)))) {
      cpSync(projectPath(part), join(stage, part), { recursive: true });
    }
    compile(join(stage, "lib"));
    await Deno.writeTextFile(join(stage, PACKED_PAGE), await (await import("./page/build.ts")).buildPage());
  });
}

/** The same for `lexnorm-clean`. */
export async function packCleaner(folder: string): Promise<string> {
  return await packed(folder, (await import("./clean_package/build.ts")).layOutCleaner);
}

if (import.meta.main) {
  await Deno.writeTextFile(ENTRY, await entrySource());
  if (!Deno.args.includes("--names")) {
    for (const build of [pack, packCleaner]) console.log(await build(projectPath("dist")));
  }
}
