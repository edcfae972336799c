import { doesNotMatch, equal, match, ok } from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { projectPath } from "../lib/base/paths.ts";
import { cellsHtml } from "../tools/html_pages.ts";
import { notebookPaths } from "../tools/notebook_files.ts";
import { finished } from "./command.ts";
import { scratch } from "./scratch.ts";

const exportTo = (folder) =>
  finished(
    new Deno.Command(Deno.execPath(), {
      args: ["task", "html", folder],
      cwd: projectPath(),
      stdout: "piped",
      stderr: "piped",
    }).spawn(),
  );

Deno.test("the exported course has every notebook and no script, and each link leads to a file and a heading", async () => {
  using files = scratch();
  const { code, err } = await exportTo(files.folder);
  equal(code, 0, err);
  for (const path of notebookPaths()) {
    ok(existsSync(files.path(relative(projectPath(), path).replace(".ipynb", ".html"))), path);
  }
  for (const page of globSync("**/*.html", { cwd: files.folder })) {
    const html = files.read(page);
    doesNotMatch(html, /<script/, page);
    for (const [, file, heading] of html.matchAll(/ (?:href|src)="(?!\w+:)([^"#]*)#?([^"]*)"/g)) {
      const target = file ? join(dirname(page), file) : page;
      ok(existsSync(files.path(target)), `${page} links to ${file}`);
      ok(!heading || files.read(target).includes(`id="${heading}"`), `${page} links to ${file}#${heading}`);
    }
  }
  match(files.read("notebooks/02_bi_gru.html"), /<img alt="Figure: Figure 1[^]*class="katex-display"/);
});

Deno.test("the export refuses a folder that holds something else", async () => {
  using files = scratch();
  files.write("index.html", "mine");
  const { code, err } = await exportTo(files.folder);
  match(err, /holds something else/);
  equal(code, 1);
  equal(files.read("index.html"), "mine");
});

Deno.test("code and printed text stay text in a page", () => {
  const outputs = [{ output_type: "stream", text: "<b>" }];
  doesNotMatch(cellsHtml([{ cell_type: "code", source: '"<SELF>"', outputs }], String), /<SELF>|<b>/);
});
