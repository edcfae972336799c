import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { projectPath } from "../lib/base/paths.ts";
import * as library from "../lib/mod.ts";
import { cellsHtml } from "../tools/html_pages.ts";
import { notebookPaths, withoutKernel } from "../tools/notebook_files.ts";
import { entriesOf } from "../tools/reference/entries.ts";
import { finished } from "./command.ts";
import { CHROMIUM, screenshot, withChromium } from "./lab.ts";
import { trySample } from "./page.ts";
import { scratch } from "./scratch.ts";

type Site = ReturnType<typeof scratch>;

const exportTo = (folder) =>
  finished(
    new Deno.Command(Deno.execPath(), {
      args: ["task", "html", folder],
      cwd: projectPath(),
      stdout: "piped",
      stderr: "piped",
    }).spawn(),
  );

/** The pages to read, which are all but the one that cleans a file. */
const pagesOf = (site: Site, pattern = /./) =>
  globSync("**/*.html", { cwd: site.folder }).sort().filter((page) =>
    page !== "clean.html" && pattern.test(site.read(page))
  );

function checkLinks(site: Site) {
  const texts = new Map(pagesOf(site).map((page) => [page, site.read(page)]));
  for (const [page, html] of texts) {
    for (const [, file, heading] of html.matchAll(/ (?:href|src)="(?!\w+:)([^"#]*)#?([^"]*)"/g)) {
      const target = file ? join(dirname(page), file) : page;
      ok(existsSync(site.path(target)), `${page} links to ${file}`);
      ok(!heading || texts.get(target)!.includes(`id="${heading}"`), `${page} links to ${file}#${heading}`);
    }
  }
}

function checkReference(site: Site) {
  const index = site.read("reference/index.html");
  for (const name of [...Object.keys(library), "TrainOptions"]) ok(index.includes(`.html#${name}"`), name);
  const entry = /id="trainModel".*?<\/section>/s.exec(site.read("reference/models.html"))![0];
  match(
    entry.replace(/<.*?>/g, ""),
    /function trainModel\(.*\): Promise&lt;Model&gt;.*Trains a system.*await trainModel/s,
  );
  match(entry, /href="..\/reference\/models.html#TrainOptions"/);
  match(
    site.read("docs/library.html"),
    /href="..\/reference\/index.html"[^]*href="..\/reference\/\w+.html#\w+"/,
  );
}

/** Whatever can't be read on the page, at its present width. */
const faultsOf = (page: Page) =>
  page.evaluate(async () => {
    await document.fonts.ready;
    const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
    for (const tag of document.querySelectorAll(".katex-tag")) {
      const a = tag.lastElementChild!.getBoundingClientRect();
      for (const part of [...tag.parentElement!.children].filter((part) => part !== tag)) {
        const b = part.getBoundingClientRect();
        const overlap = Math.min(
          Math.min(a.right, b.right) - Math.max(a.left, b.left),
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
        );
        if (overlap > 1) faults.push(`${tag.textContent} covers its equation`);
      }
    }
    for (const image of document.querySelectorAll<HTMLImageElement>(".output img")) {
      if (image.width < 0.9 * image.naturalWidth) faults.push(`${image.alt} is shrunk`);
    }
    return faults;
  });

async function checkOnPhone(site: Site, browser: Browser) {
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  page.setDefaultTimeout(180_000);
  // Nothing but this test's own measuring runs.
  await page.route("**/*.js", (route) => route.abort());
  const lessons = pagesOf(site, /katex-tag|data-lexnorm-widget=/);
  ok(lessons.includes("notebooks/02_bi_gru.html"));
  for (const path of [...lessons, "index.html", "reference/index.html", "reference/models.html"]) {
    await page.goto(pathToFileURL(site.path(path)).href);
    deepEqual(await faultsOf(page), [], path);
    for (const widget of await page.locator("[data-lexnorm-widget]").all()) {
      ok(await widget.locator(".drawing").innerText(), `${path} has a still picture`);
    }
  }
}

async function checkWidgets(site: Site, browser: Browser, root: string) {
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  page.setDefaultTimeout(180_000);
  const open = async (kind: string) => {
    const [path] = pagesOf(site, new RegExp(` data-lexnorm-widget="${kind}"`));
    ok(path, `no notebook has a ${kind}`);
    await page.goto(`${root}/${path}`);
    return page.locator(`[data-lexnorm-widget="${kind}"]`).first();
  };
  const playground = await open("playground");
  await playground.getByLabel("Sentence").fill("ee cut his rt thumb <b>");
  await playground.locator(".drawing", { hasText: "thumb < b >" }).filter({ hasText: /employee[^]*right/i })
    .waitFor();
  await screenshot(playground, "static-playground");

  const map = await open("map");
  await map.getByLabel("Word", { exact: true }).fill("nonesuch");
  await map.locator(".drawing", { hasText: "nonesuch" }).waitFor();
  await screenshot(map, "static-map");
}

Deno.test("the exported course", async (test) => {
  using site = scratch();
  // The folder holds an earlier export, with a page of a notebook that is not the course's.
  for (const folder of ["style", "notebooks"]) Deno.mkdirSync(site.path(folder));
  site.write("style/course.css", "");
  site.write("notebooks/Untitled.html", '<link rel="stylesheet" href="../style/course.css">');
  const stray = projectPath("notebooks/14_lab-test-stray.ipynb");
  Deno.copyFileSync(notebookPaths()[0]!, stray);
  const { code, err } = await exportTo(site.folder).finally(() => Deno.removeSync(stray));
  equal(code, 0, err);

  await test.step("has the course's notebooks, and no others", () => {
    const expected = notebookPaths().map((path) => relative(projectPath(), path).replace(".ipynb", ".html"));
    deepEqual(pagesOf(site).filter((page) => page.startsWith("notebooks/")), expected.sort());
    match(site.read("notebooks/02_bi_gru.html"), /<img alt="Figure: Figure 1[^]*class="katex-display"/);
    deepEqual(pagesOf(site, /katex-error/), []);
  });
  await test.step("has a script only where there is a widget", () => {
    deepEqual(pagesOf(site, /<script/), pagesOf(site, / data-lexnorm-widget="/));
    deepEqual(pagesOf(site, /<script(?! defer src)|data-address=/), []);
  });
  await test.step("gives each page its own title", () => {
    const titles = pagesOf(site).map((page) => /<title>(.+)<\/title>/.exec(site.read(page))![1]);
    deepEqual(titles, [...new Set(titles)]);
    match(site.read("results/tables/table3.html"), /<title>Table 3/);
  });
  await test.step("has links that lead to a file and a heading", () => checkLinks(site));
  await test.step("has a reference of every export", () => checkReference(site));

  if (!CHROMIUM) return;
  await withChromium(async (browser) => {
    await test.step("can be read at 390 pixels with no script", () => checkOnPhone(site, browser));
    await test.step("runs its widgets from a disk", () =>
      checkWidgets(site, browser, pathToFileURL(site.folder).href));
    await test.step("leads from its index to the page that cleans a file, which runs from a disk", async () => {
      const page = await browser.newPage({ offline: true });
      page.setDefaultTimeout(180_000);
      await page.goto(pathToFileURL(site.path("index.html")).href);
      await page.getByRole("navigation").first().getByRole("link", { name: "Clean a file" }).click();
      await trySample(page);
    });
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
      const path = new URL(url).pathname.replace("/course/", ""),
        type = /\.(html|css)$/.exec(path)?.[1] ?? "javascript";
      if (!existsSync(site.path(path))) return new Response(null, { status: 404 });
      return new Response(Deno.readFileSync(site.path(path)), {
        headers: { "content-type": `text/${type}` },
      });
    });
    await test.step("runs its widgets from a server", () =>
      checkWidgets(site, browser, `http://127.0.0.1:${server.addr.port}/course`));
  });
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
  const outputs = [{ output_type: "stream", text: "<b>" }], links = { target: String, name: () => undefined };
  doesNotMatch(
    cellsHtml([{ cell_type: "code", source: '"<SELF>"', metadata: {}, outputs }], links),
    /<SELF>|<b>/,
  );
});

Deno.test("a saved widget holds nothing of the kernel that made it", () => {
  const widget =
    `<lexnorm-widget data-lexnorm-widget="map" data-address='{"port":1}' data-view='1'>a</lexnorm-widget>`;
  equal(withoutKernel(`${widget}<script type="module">b</script>`), widget.replace(/data-address='.*?'/, ""));
});

Deno.test("the reference shows a wrapped function's own signature and documentation", () => {
  using files = scratch();
  files.write("inner.ts", "/** Doubles. */\nexport function twice(n: number): number { return 2 * n; }");
  const module = files.write(
    "mod.ts",
    'import * as inner from "./inner.ts";\nexport const double: typeof inner.twice = inner.twice;',
  );
  const [{ declaration, documentation, file }] = entriesOf(module);
  deepEqual([declaration, documentation], ["function double(n: number): number;", "Doubles."]);
  match(file, /inner\.ts$/);
});
