/** Lays out the package `lexnorm-clean`: JavaScript bundled with all that it needs, type declarations and licences. */
import { dirname, join, relative, resolve } from "node:path";
import * as esbuild from "esbuild";
import ts from "typescript";
import { writeAtomically } from "../../lib/base/files.ts";
import { projectPath } from "../../lib/base/paths.ts";
import whole from "../../package.json" with { type: "json" };
import { buildShell, type PageShell } from "../page/build.ts";
import { noticesOf } from "./notices.ts";
import { polyfills, programOf } from "./polyfills.ts";

const ENTRIES = {
  portable: projectPath("lib/clean.ts"),
  node: projectPath("tools/clean_package/node.ts"),
  command: projectPath("lib/cli/clean_main.ts"),
};

const EMBEDDED = projectPath("lib/page/embedded.ts");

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
  const page = await buildShell(), program = programOf([...Object.values(ENTRIES), EMBEDDED]);
  const bundled = await bundle(program, join(folder, "dist"), page);
  const files = {
    ...declarationsOf(program),
    "bin/lexnorm-clean.js": '#!/usr/bin/env node\nimport "../dist/command.js";\n',
    "package.json": `${JSON.stringify(MANIFEST, null, 2)}\n`,
    "README.md": await Deno.readTextFile(projectPath("tools/clean_package/README.md")),
    "NOTICES.txt": noticesOf([...bundled, ...page.bundled]),
  };
  for (const [name, text] of Object.entries(files)) await writeAtomically(join(folder, name), text);
}

/** Stands in for `lib/page/built.ts`. The page takes its model and word lists from the library, so they are packed once. */
function pageFromLibrary({ shell, stored }: PageShell): esbuild.Plugin {
  const entries = stored.map((path) =>
    `${JSON.stringify(path)}: (await import(${
      JSON.stringify(projectPath(path))
    }, { with: { type: "json" } })).default`
  );
  const contents = `import { withStored } from ${JSON.stringify(EMBEDDED)};
    export const builtPage = async () => withStored(${JSON.stringify(shell)}, { ${entries.join(", ")} });`;
  return {
    name: "page",
    setup: (build) => build.onLoad({ filter: /\/lib\/page\/built\.ts$/ }, () => ({ contents })),
  };
}

/** Writes the JavaScript, and gives the files that went into it. */
async function bundle(program: ts.Program, outdir: string, page: PageShell): Promise<string[]> {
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
      plugins: [pageFromLibrary(page), polyfills(program)],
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
