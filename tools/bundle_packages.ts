/** Copies the npm packages that the command line needs, without links, and without the files that nothing runs. */
import { cpSync, existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { projectPath } from "../lib/base/paths.ts";

/** For figures, for the native backend, and for TensorFlow.js's own command. */
const LEFT_OUT =
  /^(@napi-rs\/canvas|@resvg\/.*|jsdom|plotly\.js-dist|node-api-headers|@types\/.*|@webgpu\/types|core-js|yargs)$/;
/** Matched against a package's name followed by a path inside it. */
const UNUSED_FILES = [
  /\.(map|d\.[cm]?ts)$/,
  /\/(readme|changelog|history)[^/]*\.md$/i,
  /^(wabt\/bin|exceljs\/dist|zod\/src)\//,
  /^@tensorflow\/[^/]+\/(?!package\.json$|LICENSE|dist\/[^/]+\.(node\.js|wasm)$)/,
];

interface Manifest {
  dependencies?: Record<string, string>;
}

const manifestOf = (folder: string): Manifest =>
  JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));

/** Where Node's rules find a package from `folder`, by a test of what is there. */
function lookUp(name: string, folder: string, isThere: (path: string) => boolean): string | undefined {
  const path = join(folder, "node_modules", name);
  if (isThere(path)) return path;
  return dirname(folder) === folder ? undefined : lookUp(name, dirname(folder), isThere);
}

/** Where each package goes, and where it comes from: at the top, unless another version is in the way. */
function layOut(target: string): Map<string, { name: string; source: string }> {
  const placed = new Map([[target, { name: "", source: projectPath() }]]);
  // A Map's loop also visits the entries that are added during it.
  for (const [owner, { source: ownerSource }] of placed) {
    for (const name of Object.keys(manifestOf(ownerSource).dependencies ?? {})) {
      if (LEFT_OUT.test(name)) continue;
      const source = Deno.realPathSync(lookUp(name, ownerSource, existsSync)!);
      const found = lookUp(name, owner, (path) => placed.has(path));
      if (found && placed.get(found)!.source === source) continue;
      placed.set(join(found ? owner : target, "node_modules", name), { name, source });
    }
  }
  placed.delete(target);
  return placed;
}

/** Writes `node_modules` and `package.json` in `target`. */
export function copyPackages(target: string): void {
  for (const [folder, { name, source }] of layOut(target)) {
    for (const path of filesIn(source)) {
      const inside = relative(source, path);
      if (UNUSED_FILES.some((pattern) => pattern.test(`${name}/${inside}`))) continue;
      cpSync(path, join(folder, inside));
    }
  }
  const { dependencies = {} } = manifestOf(projectPath());
  const kept = Object.fromEntries(Object.entries(dependencies).filter(([name]) => !LEFT_OUT.test(name)));
  const manifest = { ...manifestOf(projectPath()), dependencies: kept };
  Deno.writeTextFileSync(join(target, "package.json"), JSON.stringify(manifest, null, 2));
}

function* filesIn(folder: string): Generator<string> {
  for (const { name, isFile, isDirectory } of Deno.readDirSync(folder)) {
    if (isFile) yield join(folder, name);
    else if (isDirectory && name !== "node_modules") yield* filesIn(join(folder, name));
  }
}
