/** `deno task html [FOLDER]`: the course with its saved outputs, and all that it links to, as a static site. */
import { cpSync, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { LexnormError } from "../lib/base/errors.ts";
import { writeAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { cellsHtml, markdownHtml, pageHtml } from "./html_pages.ts";
import { runTask } from "./jupyter.ts";
import { notebookPaths, readNotebook } from "./notebook_files.ts";

const PAGE = /\.(md|ipynb)$/;
const pageOf = (path: string): string => path === "README.md" ? "index.html" : path.replace(PAGE, ".html");

function copyStyles(folder: string): void {
  const find = createRequire(import.meta.url).resolve;
  const sources = {
    "course.css": projectPath("tools/course.css"),
    "light.css": find("highlight.js/styles/github.css"),
    "dark.css": find("highlight.js/styles/github-dark.css"),
    "katex.min.css": find("katex/dist/katex.min.css"),
    "fonts": join(dirname(find("katex")), "fonts"),
  };
  for (const [name, source] of Object.entries(sources)) {
    cpSync(source, join(folder, name), { recursive: true });
  }
}

await runTask(async () => {
  const [given, ...rest] = Deno.args;
  if (rest.length > 0 || given?.startsWith("-")) throw new LexnormError("Usage: deno task html [FOLDER]");
  const out = given ? resolve(Deno.env.get("LEXNORM_CWD") ?? "", given) : projectPath("dist", "course");
  if (existsSync(out) && !existsSync(join(out, "style", "course.css")) && !isEmptyFolder(out)) {
    throw new LexnormError(
      `${out} holds something else. Name a new folder, an empty one or an earlier export.`,
    );
  }
  copyStyles(join(out, "style"));

  const notebooks = notebookPaths().map((path) => relative(projectPath(), path));
  const lessons = notebooks.filter((path) => dirname(path) === "notebooks");
  // The loop also visits the files that its links add.
  const files = new Set(["README.md", ...notebooks]);
  for (const path of files) {
    if (!PAGE.test(path)) {
      cpSync(projectPath(path), join(out, path), { recursive: true });
      continue;
    }
    const relink = (target: string): string => {
      if (URL.canParse(target)) return target;
      const [file, heading] = target.split("#"), linked = join(dirname(path), file!);
      if (file && (linked.startsWith("..") || !existsSync(projectPath(linked)))) {
        throw new LexnormError(`${path} links to ${target}, which is not in the project.`);
      }
      if (file) files.add(linked);
      return (file && relative(dirname(path), pageOf(linked))) + (heading ? `#${heading.toLowerCase()}` : "");
    };
    const body = path.endsWith(".md")
      ? markdownHtml(await Deno.readTextFile(projectPath(path)), relink)
      : cellsHtml((await readNotebook(projectPath(path))).cells, relink);
    const place = lessons.indexOf(path),
      [previous, next] = place < 0 ? [] : [lessons[place - 1], lessons[place + 1]];
    const links = {
      "lexnorm": "index.html",
      "The course": `${pageOf(lessons[0]!)}#the-course`,
      ...previous && { "← Previous": pageOf(previous) },
      ...next && { "Next →": pageOf(next) },
    };
    await writeAtomically(
      join(out, pageOf(path)),
      pageHtml(body, "../".repeat(path.split("/").length - 1), links),
    );
  }
  console.error(`Open ${join(out, "index.html")}`);
});

function isEmptyFolder(path: string): boolean {
  return Deno.statSync(path).isDirectory && [...Deno.readDirSync(path)].length === 0;
}
