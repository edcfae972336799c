/** Builds the page that cleans a file, as one HTML file. Run as a script, it prints the page. */
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import * as esbuild from "esbuild";
import { projectPath } from "../../lib/base/paths.ts";
import { print } from "../../lib/cli/terminal.ts";
import { dataElement, type PageParts, withStored } from "../../lib/page/embedded.ts";
import { noticesOf } from "../clean_package/notices.ts";
import { polyfills, programOf } from "../clean_package/polyfills.ts";
import { sampleCsv } from "./sample.ts";

const SCREEN = projectPath("lib/page/screen/main.ts"), WORKER = projectPath("lib/page/engine/worker.ts");
/** A JSON file of this size stays out of the worker's code. */
const STORED_BYTES = 10_000;

/** The page without its large data, and the paths of that data from the top of the checkout. */
export interface PageShell {
  shell: string;
  stored: string[];
  /** Every file that went into it. */
  bundled: string[];
}

/** Has each large JSON file read from `STORED`, and adds its path to `paths`. */
function storing(paths: string[]): esbuild.Plugin {
  return {
    name: "stored",
    setup(build): void {
      build.onLoad({ filter: /\.json$/ }, ({ path }) => {
        if (statSync(path).size < STORED_BYTES) return undefined;
        paths.push(relative(projectPath(), path));
        return { contents: `export default STORED[${JSON.stringify(paths.at(-1))}];`, loader: "js" };
      });
    },
  };
}

async function bundle(entry: string, plugins: esbuild.Plugin[]): Promise<{ code: string; files: string[] }> {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: projectPath(),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    // A page that is opened from a disk may load no module.
    format: "iife",
    target: "es2022",
    write: false,
    metafile: true,
    logLevel: "silent",
    plugins,
  });
  // esbuild adds to a path the attributes that it was imported with.
  return {
    code: outputFiles[0]!.text,
    files: Object.keys(metafile.inputs).map((path) => path.split(" with ")[0]!),
  };
}

/** The page may run its own script and start its worker, which inherits this. It may make no request at all. */
function policyFor(script: string, style: string): string {
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; worker-src blob:; ` +
    "img-src data:; form-action 'none'; base-uri 'none'";
}

export async function buildShell(): Promise<PageShell> {
  const stored: string[] = [], standIns = polyfills(programOf([SCREEN, WORKER]));
  try {
    const worker = await bundle(WORKER, [storing(stored), standIns]),
      screen = await bundle(SCREEN, [standIns]);
    const bundled = [...worker.files, ...screen.files];
    const parts: PageParts = { worker: worker.code, sample: await sampleCsv(), licences: noticesOf(bundled) };
    const style = await Deno.readTextFile(projectPath("lib/page/page.css"));
    const shell = `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${policyFor(screen.code, style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Clean a file: lexnorm</title>
<link rel="icon" href="data:,">
<style>${style}</style>
${await Deno.readTextFile(projectPath("lib/page/page.html"))}
${dataElement("parts", parts)}<script>${screen.code}</script>
`;
    return { shell, stored: stored.sort(), bundled };
  } finally {
    await esbuild.stop();
  }
}

export async function buildPage(): Promise<string> {
  const { shell, stored } = await buildShell();
  const contentOf = (path: string): unknown =>
    JSON.parse(Deno.readTextFileSync(resolve(projectPath(), path)));
  return withStored(shell, Object.fromEntries(stored.map((path) => [path, contentOf(path)])));
}

if (import.meta.main) await print(await buildPage());
