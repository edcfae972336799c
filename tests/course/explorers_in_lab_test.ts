import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectPath } from "../../lib/base/paths.ts";
import { exploreEmbeddings, playground, storedRun, trainSystem } from "../../lib/mod.ts";
import { writeWidgetAssets } from "../../tools/static_widgets.ts";
import { CHROMIUM, screenshot, withChromium, withLab } from "../lab.ts";
import { scratch } from "../scratch.ts";

const HOSTILE = "<img/src=x/onerror=document.title=1>";

const CELLS = [
  `import * as lexnorm from "lexnorm";
  const lookup = await lexnorm.trainSystem("lookup", "sample");
  const gru = await lexnorm.storedRun({ dataset: "sample", flagger: true });
  const hidden = (word) => ({ tokens: ["pri" + "vate", word, ${
    JSON.stringify(HOSTILE)
  }], labels: ["x", "you", "y"] });
  const own = lexnorm.datasetOf([hidden("u"), hidden("u")], [hidden("yu"), hidden("ya")], { name: "mine" });`,
  `await lexnorm.playground({ lookup: { dataset: own, system: "lookup" }, ranker: { dataset: "sample", system: "ranker", preset: "quick" } })`,
  "await lexnorm.exploreErrors(gru)",
  "await lexnorm.exploreTwoRuns({ gru, lookup })",
  `await lexnorm.exploreEmbeddings({
    normal: await lexnorm.storedRun({ dataset: "twitter" }),
    elmo: await lexnorm.storedRun({ dataset: "twitter", embedding: "elmo" }),
  })`,
  "await lexnorm.exploreErrors(own.test.map(({ tokens }) => ({ tokens, labels: tokens })), { dataset: own })",
];

/** The widget in `place`, once it is live. */
async function widgetIn(place) {
  const widget = place.locator("lexnorm-widget");
  await widget.scrollIntoViewIfNeeded();
  await widget.locator("fieldset:enabled").waitFor();
  return widget;
}

async function usePlayground(widget) {
  await widget.getByLabel("Sentence").fill("");
  await widget.getByLabel("Sentence").pressSequentially("rt shuolder");
  await widget.locator(".row", { hasText: "rt right shuolder shoulder" }).waitFor();
  assert.match(
    await widget.locator("tr", { hasText: "shuolder" }).innerText(),
    /shoulder 0\.\d\d[^]*never seen/,
  );
  await widget.locator("summary", { hasText: "shuolder" }).press("Enter");
  await widget.getByLabel("Threshold").press("End");
  await widget.getByText(/Held back:.*shuolder → shoulder/).waitFor();
  assert.match(
    await widget.locator("details[open]").innerText(),
    /shoulder .*Wins[^]*shuolder .*Loses by \d\.\d, most of all on: \w/,
  );
}

async function useMap(widget) {
  await widget.getByLabel("Word", { exact: true }).fill("u");
  await widget.getByText("u is an error.").waitFor();
  await widget.getByLabel("Embedding").press("ArrowDown");
  await widget.getByText("elmo, after training.").waitFor();
  await widget.getByLabel("Training").press("ArrowDown");
  await widget.getByText("elmo, before training.").waitFor();
  await widget.locator('svg [data-value="you"] text').click();
  await widget.getByText("you is correct.").waitFor();
}

Deno.test(
  "the explorers work in the lab, by keyboard",
  { ignore: !CHROMIUM },
  (test) =>
    withLab(async (lab) => {
      const notebook = await lab.create(CELLS), { page } = lab;
      await notebook.runAll();
      await notebook.finished();

      await test.step("the playground answers as one types, and trains the real model if asked", async () => {
        const widget = await widgetIn(notebook.output(1));
        await widget.getByText("No real model is at hand for lookup.").waitFor();
        await usePlayground(widget);
        await widget.getByRole("button", { name: "Train on mine" }).press("Enter");
        await widget.getByText("trained on mine").waitFor();
        await widget.getByLabel("Sentence").fill("u");
        await widget.locator(".row", { hasText: "u you" }).waitFor();
      });

      await test.step("errors can be paged and filtered", async () => {
        const widget = await widgetIn(notebook.output(2));
        await widget.getByRole("button", { name: "Next" }).press("Enter");
        await widget.getByText("Page 2 of").waitFor();
        await page.keyboard.press("Enter");
        await widget.getByText("Page 3 of").waitFor();
        await widget.getByLabel("Kind").press("ArrowDown");
        await widget.getByLabel("Token", { exact: true }).fill("wieght");
        await widget.getByText("1 of 179 match").waitFor();
        assert.match(
          await widget.locator(".row").innerText(),
          /the full wieght ✗ missed: weight came on him/,
        );
      });

      await test.step("two runs show who mends what", async () => {
        const widget = await widgetIn(notebook.output(3));
        await widget.getByLabel("Kind").selectOption("only lookup breaks");
        await widget.locator(".row", { hasText: "only gru" }).first().waitFor({ state: "detached" });
        assert.match(await widget.locator(".row").first().innerText(), /gru: \S+ ✓ · lookup: .+ ✗/);
      });

      await test.step("the map finds a word", async () => {
        const widget = await widgetIn(notebook.output(4));
        await useMap(widget);
      });

      await test.step("a reader's sentences are shown as text, and are not saved", async () => {
        const widget = await widgetIn(notebook.output(5)), sentence = `yu ${HOSTILE}`;
        assert.ok((await widget.locator(".row").first().innerText()).includes(sentence));
        assert.equal(await widget.locator("img").count(), 0);
        const saving = page.waitForResponse((response) =>
          response.request().method() === "PUT" && response.url().includes(notebook.path)
        );
        await notebook.choose("File", "Save Notebook");
        await saving;
        const { cells } = JSON.parse(await Deno.readTextFile(projectPath(notebook.path)));
        assert.match(JSON.stringify(cells[5].outputs), /6 errors on the test set of mine/);
        assert.doesNotMatch(JSON.stringify(cells[5].outputs), /private yu|class=\\"row/);
        assert.match(JSON.stringify(cells[2].outputs), /the assist spring broke/);
      });

      await test.step("every widget's text follows the theme", async () => {
        for (const theme of ["Light", "Dark"] as const) {
          if (theme === "Dark") await notebook.setTheme(theme);
          for (const [i, name] of ["playground", "errors", "two-runs", "map"].entries()) {
            const widget = await widgetIn(notebook.output(i + 1));
            const colours = await widget.locator(".drawing, input[type=text], select").evaluateAll((parts) =>
              parts.map((part) => getComputedStyle(part).color)
            );
            for (const colour of colours) {
              assert.equal(Number(/\d+/.exec(colour)![0]) > 128, theme === "Dark", name);
            }
            await screenshot(widget, `${name}-${theme.toLowerCase()}`);
          }
        }
      });

      await test.step("Jupyter lets no stranger through, even with a widget's id", async () => {
        const { port, id } = JSON.parse(
          await notebook.output(5).locator("lexnorm-widget").getAttribute("data-address"),
        );
        const body = JSON.stringify({ id, values: {} });
        const response = await fetch(new URL(`/proxy/${port}/`, lab.address), { method: "POST", body });
        assert.equal(response.status, 403);
        assert.doesNotMatch(await response.text(), /private/);
      });
    }),
);

Deno.test(
  "the playground and the map run in a page that is opened from a disk",
  { ignore: !CHROMIUM },
  async () => {
    using files = scratch();
    const outputs = [
      await playground({ lookup: await trainSystem("lookup", "sample") }),
      await exploreEmbeddings({
        normal: await storedRun({ dataset: "twitter" }),
        elmo: await storedRun({ dataset: "twitter", embedding: "elmo" }),
      }),
    ];
    const parts = await Promise.all(
      outputs.map(async (output) => `<main>${(await output.bundle())["text/html"]}</main>`),
    );
    Deno.mkdirSync(files.path("notebooks"));
    const head = '<!doctype html><meta charset="utf-8">', script = await writeWidgetAssets(files.folder);
    const address =
      pathToFileURL(files.write(join("notebooks", "page.html"), head + parts.join("") + script)).href;
    await withChromium(async (browser) => {
      const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
      await page.goto(address);
      await usePlayground(await widgetIn(page.locator("main").first()));
      await useMap(await widgetIn(page.locator("main").last()));
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));

      const still = await browser.newPage({ javaScriptEnabled: false });
      await still.goto(address);
      assert.match(await still.locator("main").first().innerText(), /ee employee hurt[^]*A still picture/);
      assert.equal((await still.getByAltText("A map of normal's vectors").boundingBox()).width, 720);
    });
  },
);
