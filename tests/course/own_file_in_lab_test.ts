import { deepEqual, equal, match } from "node:assert/strict";
import { projectPath } from "../../lib/base/paths.ts";
import { Chooser } from "../../lib/course/own_file/chooser.ts";
import { readNotebook } from "../../tools/notebook_files.ts";
import { CHROMIUM, screenshot, withLab } from "../lab.ts";
import { scratch } from "../scratch.ts";

const PATH = "notebooks/12_your_own_reports.ipynb";
const NOTES = ["The zqvx jammed", "Oiled the zqvx <img src=x>", "A new zqvx came", "The zqvx is loud"];
const LOG = `id;note\n${NOTES.map((note, i) => `${i};${note}\n`).join("")}`;

Deno.test("notebook 12 takes a dropped file to a download, and a restart loses nothing", {
  ignore: !CHROMIUM,
}, async () => {
  using files = scratch();
  const LEXNORM_RESULTS = files.path("results"), { cells } = await readNotebook(projectPath(PATH));
  files.setEnv("LEXNORM_RESULTS", LEXNORM_RESULTS);
  // An earlier choice, which spares the first run its training on the sample.
  await new Chooser().receive({ name: "earlier.txt", bytes: new TextEncoder().encode("All is well.\n") });

  await withLab(async (lab) => {
    const notebook = await lab.open(PATH), { page } = lab, { keyboard } = page;
    const cellWith = (call) =>
      notebook.cell(
        cells.findIndex(({ cell_type, source }) => cell_type === "code" && `${source}`.includes(call)),
      );
    const widgetOf = async (call, text) => {
      await cellWith(call).scrollIntoViewIfNeeded();
      await cellWith(call).locator("fieldset:enabled").getByText(text).first().waitFor();
      return cellWith(call).locator("lexnorm-widget");
    };

    await notebook.runAll();
    const chooser = await widgetOf("chooseFile(", "earlier.txt is chosen");
    await notebook.finished();
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "my log.csv"));
      return transfer;
    }, LOG);
    await chooser.locator("label.drop").dispatchEvent("drop", { dataTransfer });
    await chooser.getByRole("button", { name: "note", pressed: true }).waitFor({ state: "attached" });

    await notebook.runAll();
    const review = await widgetOf("reviewTerms(", "What does zqvx stand for?");
    await notebook.finished();
    await review.getByLabel("Answer").fill("wrong");
    await review.getByLabel("Answer").press("Enter");
    await review.getByText("zqvx now becomes wrong").waitFor();
    await keyboard.press("Control+z");
    await keyboard.type("mixer\n");
    await review.getByText("zqvx now becomes mixer").waitFor();
    equal(await review.locator("img").count(), 0);
    await screenshot(review, "review-terms");

    const corrector = await widgetOf("correctRows(", "0 rows corrected");
    await corrector.getByLabel("The row as it should be").press("Enter");
    await corrector.getByText("1 row corrected").waitFor();

    await notebook.choose("Kernel", "Restart Kernel and Run All Cells…");
    await page.locator(".jp-Dialog .jp-mod-accept").click();
    await widgetOf("trainOnCorrections(", "It has learned from 1 corrected row, with 4 texts");
    await notebook.finished();
    match(await cellWith("compareWithDefault(").textContent(), /Too few to tell: 1 row/);
    const downloads = await widgetOf("downloadResults(", "edits, in 4 of 4 texts");
    const saving = page.waitForEvent("download");
    await downloads.getByRole("button", { name: "Cleaned file" }).click();
    const download = await saving, lines = Deno.readTextFileSync(await download.path()).split("\n");
    equal(download.suggestedFilename(), "my log-clean.csv");
    deepEqual(lines.slice(0, 2), ["id;note;note_normalised", "0;The zqvx jammed;The mixer jammed"]);
  }, { LEXNORM_RESULTS });
});
