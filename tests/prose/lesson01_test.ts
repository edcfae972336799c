import { deepEqual, equal } from "node:assert/strict";
import { categoryTable, datasetCounts, THREE_DATASETS } from "../../lib/mod.ts";
import { between, cellsOf, TWITTER, US } from "./stored_cells.ts";

const lookupOn = async (dataset) => (await cellsOf("table7", dataset)).lookup;

Deno.test("notebook 01: lookup is level with the paper's best on Twitter, and 0.08 behind on the US reports", async () => {
  const twitter = await lookupOn(TWITTER);
  between(0.8252, twitter.low, twitter.high, "the paper's best on Twitter");
  between(0.8562 - (await lookupOn(US)).value, 0.075, 0.085, "the US gap");
});

Deno.test("notebook 01: a score is uncertain by 0.01 to 0.02 either way", async () => {
  for (const dataset of THREE_DATASETS) {
    const { low, high } = await lookupOn(dataset);
    between((high - low) / 2, 0.009, 0.021, dataset);
  }
});

Deno.test("notebook 01: the totals of Tables 1 and 2 are the paper's, and abbreviations lead", () => {
  const { tokens, changes } = datasetCounts(US).test;
  deepEqual([tokens - changes, changes], [39_343, 2451]);
  const rows = [...categoryTable("erroneous").text.matchAll(/^(\w[\w ]*?)  +([\d,]+) /gm)]
    .filter(([, kind]) => kind !== "Total").map(([, kind, count]) => [kind, Number(count.replace(",", ""))]);
  equal(rows.sort((a, b) => b[1] - a[1])[0][0], "Abbreviations");
});
