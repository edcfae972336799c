/** Lays out the package `lexnorm-clean`: JavaScript bundled with all that it needs, type declarations and licences. */
import { readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import * as esbuild from "esbuild";
import ts from "typescript";
import { writeAtomically } from "../../lib/base/files.ts";
import { projectPath } from "../../lib/base/paths.ts";
import whole from "../../package.json" with { type: "json" };
import { polyfills } from "./polyfills.ts";

const ENTRIES = {
  portable: projectPath("lib/clean.ts"),
  node: projectPath("tools/clean_package/node.ts"),
  command: projectPath("lib/cli/clean_main.ts"),
};

const MANIFEST = {
  name: "lexnorm-clean",
  version: whole.version,
  description: "Cleans the spelling and shorthand of raw text and tables, on Node, on Deno and in a browser",
  type: "module",
  engines: { node: ">=20" },
  bin: { "lexnorm-clean": "bin/lexnorm-clean.js" },
  main: "./dist/node.js",
  types: "./types/clean.d.ts",
  exports: {
    ".": { types: "./types/clean.d.ts", node: "./dist/node.js", default: "./dist/portable.js" },
    "./package.json": "./package.json",
  },
};

/** Writes the package's files into an empty folder. */
export async function layOutCleaner(folder: string): Promise<void> {
  const program = ts.createProgram(Object.values(ENTRIES), {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    allowImportingTsExtensions: true,
    declaration: true,
    emitDeclarationOnly: true,
    resolveJsonModule: false,
    types: [],
  });
  const bundled = await bundle(program, join(folder, "dist"));
  const files = {
    ...declarationsOf(program),
    "bin/lexnorm-clean.js": '#!/usr/bin/env node\nimport "../dist/command.js";\n',
    "package.json": `${JSON.stringify(MANIFEST, null, 2)}\n`,
    "README.md": await Deno.readTextFile(projectPath("tools/clean_package/README.md")),
    "NOTICES.txt": noticesOf(bundled),
  };
  for (const [name, text] of Object.entries(files)) await writeAtomically(join(folder, name), text);
}

/** Writes the JavaScript, and gives the files that went into it. */
async function bundle(program: ts.Program, outdir: string): Promise<string[]> {
  try {
    const { metafile } = await esbuild.build({
      absWorkingDir: projectPath(),
      entryPoints: ENTRIES,
      outdir,
      bundle: true,
      // The entries share their code, and the default model and the reader of workbooks load when first needed.
      splitting: true,
      format: "esm",
      target: "es2022",
      // Other packages come in their form for browsers, which runs on Node too.
      platform: "browser",
      external: ["node:*"],
      minifyWhitespace: true,
      lineLimit: 120,
      metafile: true,
      logLevel: "silent",
      plugins: [polyfills(program)],
    });
    return Object.keys(metafile.inputs);
  } finally {
    await esbuild.stop();
  }
}

/** The type declarations of `lib/clean.ts`, and of each file that a declaration names. */
function declarationsOf(program: ts.Program): Record<string, string> {
  const declarations: Record<string, string> = {}, needed = new Set([ENTRIES.portable]);
  // A Set's loop also visits what is added during it.
  for (const path of needed) {
    const { diagnostics: [fault] } = program.emit(program.getSourceFile(path), (written, text) => {
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (!fileName.startsWith(".")) throw new Error(`The types of ${path} need the package ${fileName}.`);
        needed.add(resolve(dirname(path), fileName));
      }
      declarations[join("types", relative(projectPath("lib"), written))] = text.replaceAll('.ts"', '.js"');
    });
    if (fault) throw new Error(`${path}: ${ts.flattenDiagnosticMessageText(fault.messageText, "\n")}`);
  }
  return declarations;
}

/** The licence of each package that has a file in the bundle. */
function noticesOf(bundled: readonly string[]): string {
  const folders = new Set(bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...folders].sort().map((folder) => {
    const read = (file: string): string => Deno.readTextFileSync(resolve(projectPath(), folder, file)).trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(resolve(projectPath(), folder)).filter((file) =>
      /^(licen[cs]e|copyright)/i.test(file)
    );
    return [`===== ${name} ${version} (${license}) =====`, ...texts.map(read), ""].join("\n\n");
  }).join("");
}
