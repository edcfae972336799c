/** The licences that must travel with a bundle. */
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { projectPath } from "../../lib/base/paths.ts";

const read = (path: string): string => Deno.readTextFileSync(resolve(projectPath(), path)).trim();

function noticeOf(title: string, folder: string, names: RegExp): string {
  const files = readdirSync(resolve(projectPath(), folder)).filter((file) => names.test(file)).sort();
  return [`===== ${title} =====`, ...files.map((file) => read(join(folder, file))), ""].join("\n\n");
}

/**
 * The licence of each package that has a file among these, and the credits of each folder of `data`: its files that are
 * named in capitals. The paths start from the top of the checkout.
 */
export function noticesOf(bundled: readonly string[]): string {
  const foldersLike = (pattern: RegExp): string[] =>
    [...new Set(bundled.flatMap((path) => pattern.exec(path) ?? []))].sort();
  const data = foldersLike(/^data\/[^/]+/).map((folder) =>
    noticeOf(folder, folder, /^[A-Z][A-Z\d_-]*(\.\w+)?$/)
  );
  const packages = foldersLike(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/).map((folder) => {
    const { name, version, license } = JSON.parse(read(join(folder, "package.json")));
    return noticeOf(`${name} ${version} (${license})`, folder, /^(licen[cs]e|copyright)/i);
  });
  return [...data, ...packages].join("");
}
