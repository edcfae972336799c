/** What notebook 12 says of its saved outputs, which move with the default model. */
import { match } from "node:assert/strict";
import { projectPath } from "../../lib/base/paths.ts";
import { readNotebook } from "../../tools/notebook_files.ts";

const { cells } = await readNotebook(projectPath("notebooks/12_your_own_reports.ipynb"));
const shown = cells.flatMap(({ outputs = [] }) => outputs)
  .map(({ data }) => [data?.["text/plain"]].flat().join("")).join("\n");

Deno.test("the saved outputs are the sample's, and no reader's file", () => {
  match(shown, /^The project's sample: /m);
});

Deno.test("what a trk is depends on the file that was read", () => {
  match(shown, /^nothing +damage to the truck\nrailway +damage to the track/m);
});

Deno.test("50 terms cause over half of the sample's errors", () => {
  match(shown, /^ +50 +0\.(5[1-9]|[6-9])/m);
});

Deno.test("the sample's 154 rows don't beat the default", () => {
  match(shown, /On 154 corrected rows[^]*Not shown to beat the default/);
});
