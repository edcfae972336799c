/**
 * `deno task html [FOLDER]`: the course with its saved outputs, all that it links to, a reference and the page that
 * cleans a file, as a static site.
 */
import { cpSync, existsSync, globSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { LexnormError } from "../lib/base/errors.ts";
import { writeAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { PAGE_FILE } from "../lib/page/built.ts";
import { cellsHtml, type Links, markdownHtml, pageHtml, rootOf } from "./html_pages.ts";
import { runTask } from "./jupyter.ts";
import { notebookPaths, readNotebook } from "./notebook_files.ts";
import { buildPage } from "./page/build.ts";
import { entriesOf } from "./reference/entries.ts";
import { referenceLinks, referencePages } from "./reference/pages.ts";
import { writeWidgetAssets } from "./static_widgets.ts";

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

/** The links of the file at `path`. The files that they lead to are added to `files`. */
function linksOf(path: string, files: Set<string>, reference: ReadonlyMap<string, string>): Links {
  return {
    target(target): string {
      if (URL.canParse(target)) return target;
      const [file, heading] = target.split("#"), linked = join(dirname(path), file!);
      if (file && (linked.startsWith("..") || !existsSync(projectPath(linked)))) {
        throw new LexnormError(`${path} links to ${target}, which is not in the project.`);
      }
      if (file) files.add(linked);
      return (file && relative(dirname(path), pageOf(linked))) + (heading ? `#${heading.toLowerCase()}` : "");
    },
    // A name of one word, such as `table` or `score`, often means something else.
    name: (name) =>
      reference.has(name) && /.[A-Z]/.test(name) ? rootOf(path) + reference.get(name) : undefined,
  };
}

/** Takes out the notebooks' pages that an earlier export wrote and this one has not. */
async function removeOldPages(out: string, pages: ReadonlyMap<string, string>): Promise<void> {
  for (const page of globSync("{notebooks,reference}/**/*.html", { cwd: out })) {
    const isOurs = (await Deno.readTextFile(join(out, page))).includes('style/course.css">');
    if (isOurs && !pages.has(page)) await Deno.remove(join(out, page));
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

  const entries = entriesOf(), reference = referenceLinks(entries), pages = referencePages(entries);
  const notebooks = notebookPaths().map((path) => relative(projectPath(), path));
  // The loop also visits the files that its links add.
  const files = new Set(["README.md", ...notebooks]);
  for (const path of files) {
    const links = linksOf(path, files, reference), source = projectPath(path);
    if (path.endsWith(".md")) pages.set(pageOf(path), markdownHtml(await Deno.readTextFile(source), links));
    else if (PAGE.test(path)) pages.set(pageOf(path), cellsHtml((await readNotebook(source)).cells, links));
    else cpSync(source, join(out, path), { recursive: true });
  }

  // It is written for a page that lies one folder down.
  const script = await writeWidgetAssets(out);
  const lessons = notebooks.filter((path) => dirname(path) === "notebooks").map(pageOf);
  for (const [page, body] of pages) {
    const place = lessons.indexOf(page),
      [previous, next] = place < 0 ? [] : [lessons[place - 1], lessons[place + 1]];
    const menu = {
      "lexnorm": "index.html",
      "The course": `${lessons[0]}#the-course`,
      "Reference": "reference/index.html",
      "Clean a file": PAGE_FILE,
      ...previous && { "← Previous": previous },
      ...next && { "Next →": next },
    };
    const ending = body.includes(' data-lexnorm-widget="')
      ? script.replaceAll('"../', `"${rootOf(page)}`)
      : "";
    await writeAtomically(join(out, page), pageHtml(page, body + ending, menu));
  }
  await writeAtomically(join(out, PAGE_FILE), await buildPage());
  await removeOldPages(out, pages);
  console.error(`Open ${join(out, "index.html")}`);
});

function isEmptyFolder(path: string): boolean {
  return Deno.statSync(path).isDirectory && [...Deno.readDirSync(path)].length === 0;
}
