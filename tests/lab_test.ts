import assert from "node:assert/strict";
import { projectPath } from "../lib/base/paths.ts";
import { CHROMIUM, type Lab, type OpenNotebook, screenshot, withLab } from "./lab.ts";

const ENDLESS_TRAINING =
  'await lexnorm.trainModel(sample, { preset: "quick", seed: 7, settings: { epochs: 5000 } });';
const START = 'import * as lexnorm from "lexnorm";\nconst sample = await lexnorm.loadDataset("sample");';

const promptsOf = async (notebook: OpenNotebook) =>
  (await notebook.panel.locator(".jp-InputPrompt").allTextContents()).map((text) => text.replace(/\D/g, ""));

async function runsTheCourse(lab: Lab) {
  const notebook = await lab.open("notebooks/00_introduction.ipynb");
  await notebook.choose("Edit", "Clear Outputs of All Cells");
  await notebook.runAll();
  // `sample` is the notebook's own variable.
  const shown = await notebook.run(
    `const lexnorm = await import("lexnorm");
     const bars = ["<SELF>", "$x$ <b>"].map((label) => ({ label, value: sample.test.length }));
     await lexnorm.show(lexnorm.table(bars), lexnorm.barPlot(bars, { title: "Bars", x: "count" }));`,
  );
  await shown.locator("img").hover({ force: true });
  await shown.locator(".js-plotly-plot .bars .point").first().waitFor();
  assert.deepEqual(await shown.locator("td").allTextContents(), ["<SELF>", "154", "$x$ <b>", "154"]);
  assert.deepEqual(await shown.locator(".ytick text").allTextContents(), ["<SELF>", "$x$ <b>"]);

  const training = await notebook.run("await lexnorm.trainWordGru(sample, { settings: { epochs: 5000 } });");
  await training.getByText(/steps, about .* left/).waitFor();
  await training.locator(".jp-RenderedSVG img").waitFor();
  await notebook.stop();
  await training.getByText("Stopped. The kernel").waitFor();
  const after = await notebook.run(
    "await lexnorm.trainWordGru(sample, { settings: { epochs: 1 } }); console.log(`still ${bars.length}`);",
  );
  await after.getByText("still 2").waitFor();
}

async function tellsTheTruth(lab: Lab, test: Deno.TestContext) {
  const notebook = await lab.create([START, "const a = 1;\nconst b = (2 + ;", 'console.log("later")']);
  const runAllWith = async (code: string) => {
    await notebook.cell(1).locator(".cm-content").fill(code);
    await notebook.runAll();
  };
  const bar = notebook.output(1).locator("progress"),
    gone = notebook.output(1).getByText("No longer updated");

  await test.step("a syntax error shows its message and place, and ends Run All", async () => {
    await notebook.runAll();
    await notebook.output(1).getByText("SyntaxError: Expression expected (line 2, column 16)").waitFor();
    await notebook.finished();
    assert.deepEqual(await promptsOf(notebook), ["1", "2", ""]);
    await screenshot(lab.page, "syntax-error");
  });

  await test.step("a call with no monitor shows progress; Stop shows one line, and ends Run All", async () => {
    await runAllWith(ENDLESS_TRAINING);
    await notebook.output(1).getByText(/steps, about .* left/).waitFor();
    await screenshot(lab.page, "progress");
    await notebook.stop();
    await notebook.output(1).getByText("Stopped.").waitFor();
    await notebook.finished();
    assert.match((await notebook.output(1).innerText()).trim(), /^Stopped\.[^\n]*$/);
    assert.deepEqual(await promptsOf(notebook), ["3", "4", ""]);
    await screenshot(lab.page, "stopped");
  });

  await test.step("a bar doesn't look alive after a restart, nor in a notebook saved while it showed", async () => {
    // Work that can't take its own bar away, since it never looks at the signal.
    await runAllWith(`await lexnorm.live(async (monitor) => {
      await monitor.progress({ task: "Counting", done: 1, total: 9, unit: "sheep" });
      await new Promise((resolve) => setTimeout(resolve, 1e9));
    });`);
    await bar.waitFor();
    const isSave = (response) =>
      response.request().method() === "PUT" && response.url().includes("/contents/");
    await Promise.all([lab.page.waitForResponse(isSave), notebook.choose("File", "Save Notebook")]);
    await notebook.choose("Kernel", "Restart Kernel…");
    await lab.page.locator(".jp-Dialog .jp-mod-accept").click();
    await gone.waitFor();
    assert.equal(await bar.count(), 0);
    await screenshot(lab.page, "restarted");

    assert.match(await Deno.readTextFile(projectPath(notebook.path)), /Counting: 1 of 9 sheep/);
    await lab.open(notebook.path);
    await gone.waitFor();
    assert.equal(await bar.count(), 0);
  });

  await test.step("a kernel that dies says so, and its bar goes", async () => {
    await runAllWith(`await lexnorm.live(async (monitor) => {
      await monitor.progress({ task: "Dying", done: 1, total: 9, unit: "lives" });
      await new Promise((resolve) => setTimeout(resolve, 1000));
      Deno.kill(Deno.pid, "SIGKILL");
    });`);
    await notebook.output(1).getByText("The kernel has died").waitFor();
    await gone.waitFor();
    await screenshot(lab.page, "died");
  });
}

async function helpsWhileTyping(lab: Lab) {
  const { page } = lab;
  await lab.useLanguageServer();
  const course = await lab.open("notebooks/00_introduction.ipynb");
  // A fault of our own shows that the server has read the notebook, and must be the only one.
  await course.addCell("const again = 1; const again = 1; nonesuch;");
  await page.locator(".cm-lintRange", { hasText: "nonesuch" }).waitFor();
  assert.deepEqual(await page.locator(".cm-lintRange").allTextContents(), ["nonesuch"]);

  const notebook = await lab.createFromLauncher();
  const offered = page.locator(".jp-Completer-item:visible");
  const editor = notebook.cell(0).locator(".cm-content");
  // A word begun before the server has read the notebook is completed without its documentation.
  await editor.fill("nonesuch;");
  await page.locator(".cm-lintRange", { hasText: "nonesuch" }).waitFor();
  await editor.fill('import { trainModel } from "lexnorm";\nawait train');
  await page.locator(".cm-lintRange", { hasText: /^train$/ }).waitFor();
  await editor.press("M");
  await page.locator(".jp-Completer-docpanel").getByText("Trains a system").waitFor();
  assert.deepEqual(await offered.evaluateAll((items) => items.map((item) => item.dataset.value)), [
    "trainModel",
  ]);
  await screenshot(page, "completion");
  await editor.press("Enter");
  await editor.press("(");
  await page.locator(".lsp-signature-help").getByText(/trainModel\(.*TrainOptions.*Promise<Model>/).waitFor();
  await page.locator(".lsp-signature-help").getByText("Trains a system").waitFor();
  await editor.pressSequentially('"sample", { see');
  await offered.getByText("seed").waitFor();
  await screenshot(page, "signature");
  await editor.press("Enter");
  await editor.getByText(/\{ seed$/).waitFor();
}

Deno.test("the lab, in a browser", { ignore: !CHROMIUM }, (test) =>
  withLab(async (lab) => {
    await test.step("runs a notebook, shows its outputs, and survives Stop", () => runsTheCourse(lab));
    await test.step("has cells that tell the truth", (test) => tellsTheTruth(lab, test));
    await test.step("offers completions, signatures and documentation", () => helpsWhileTyping(lab));
  }));
