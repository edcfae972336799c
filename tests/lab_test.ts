import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { projectPath } from "../lib/base/paths.ts";
import { asFreshReader, setUpForExecution } from "../tools/notebook_files.ts";

const CHROMIUM = ["/usr/bin/chromium"].find(existsSync);

/** Starts the lab as the README says, and gives `use` the address that it prints. */
async function withLab(use: (address: string) => Promise<void>) {
  const { env: { LEXNORM_BACKEND = "" } } = await setUpForExecution();
  await asFreshReader(async (env) => {
    const scratch = env.LEXNORM_CACHE!;
    const lab = new Deno.Command(Deno.execPath(), {
      args: ["task", "lab", "--no-browser", "--port=0", `--FileCheckpoints.checkpoint_dir=${scratch}`],
      env: { ...env, LEXNORM_BACKEND, JUPYTERLAB_WORKSPACES_DIR: join(scratch, "workspaces") },
      cwd: projectPath(),
      stdin: "null",
      stdout: "null",
      stderr: "piped",
    }).spawn();
    const address = Promise.withResolvers<string>();
    let log = "";
    // The pipe closes only when the server and its kernels have all ended.
    const closed = (async () => {
      for await (const text of lab.stderr.pipeThrough(new TextDecoderStream())) {
        const found = /http:\/\/127\.0\.0\.1:\d+\/\S*token=\w+\s/.exec(log += text);
        if (found) address.resolve(found[0].trim());
      }
      address.reject(new Error(`The lab did not start:\n${log}`));
    })();
    try {
      await use(await address.promise);
    } finally {
      lab.kill("SIGINT");
      await Promise.all([lab.status, closed]);
    }
    assert.match(log, /Shutting down 1 kernel/);
  });
}

async function choose(page: Page, menu: string, item: string) {
  await page.getByRole("menuitem", { name: menu, exact: true }).click();
  await page.locator(".lm-Menu-itemLabel").getByText(item, { exact: true }).click();
}

/** Runs code in a new cell under the active one, and returns that cell's output. */
async function runInNewCell(page: Page, code: string) {
  await page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:insert-cell-below"]').click();
  await page.locator(".jp-Cell.jp-mod-active .cm-content").fill(code);
  await choose(page, "Run", "Run Selected Cell and Do not Advance");
  return page.locator(".jp-Cell.jp-mod-active .jp-OutputArea");
}

Deno.test("in a browser, the lab runs a notebook, shows its outputs, and survives Stop", {
  ignore: !CHROMIUM,
}, () =>
  withLab(async (address) => {
    const { chromium } = await import("playwright-core");
    const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
    try {
      const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, reducedMotion: "reduce" });
      page.setDefaultTimeout(120_000);
      await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
      // JupyterLab saves by itself every two minutes, and the notebook must stay as it is.
      await page.route("**/api/contents/**", (route) =>
        route.request().method() === "PUT" ? route.abort() : route.continue());
      await page.goto(address);
      await page.getByText("Deno | Idle").waitFor();

      await choose(page, "Edit", "Clear Outputs of All Cells");
      await choose(page, "Run", "Run All Cells");
      // `sample` is the notebook's own variable.
      const shown = await runInNewCell(
        page,
        `const lexnorm = await import("lexnorm");
         const rows = ["<SELF>", "$x$ <b>"].map((label) => ({ label, value: sample.test.length }));
         await lexnorm.show(lexnorm.table(rows), lexnorm.barPlot(rows, { title: "Bars", x: "count" }));`,
      );
      await shown.locator("img").hover({ force: true });
      await shown.locator(".js-plotly-plot .bars .point").first().waitFor();
      assert.deepEqual(await shown.locator("td").allTextContents(), ["<SELF>", "154", "$x$ <b>", "154"]);
      assert.deepEqual(await shown.locator(".ytick text").allTextContents(), ["<SELF>", "$x$ <b>"]);

      const training = await runInNewCell(
        page,
        "await lexnorm.trainWordGru(sample, { settings: { epochs: 5000 } });",
      );
      await training.getByText(/steps, about .* left/).waitFor();
      await training.locator(".jp-RenderedSVG img").waitFor();
      await page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click();
      await training.getByText("Stopped. The kernel").first().waitFor();

      const after = await runInNewCell(
        page,
        "await lexnorm.trainWordGru(sample, { settings: { epochs: 1 } }); console.log(`still ${rows.length}`);",
      );
      await after.getByText("still 2").waitFor();
    } finally {
      await browser.close();
    }
  }));
