/**
 * Scores `normalise` on US accident reports turned back into running text:
 * `deno run -A tools/measure_cleaning.ts [--test] [MODEL]`. Without `--test` it reads the training file.
 */
import { loadDataset } from "../lib/data/dataset.ts";
import { score } from "../lib/evaluation/metrics.ts";
import { loadCleaner } from "../lib/normalise/mod.ts";
import { labelsOf } from "../lib/systems/edit.ts";
import { needlessEdits, predictAsText } from "./running_text.ts";

const gold = (await loadDataset("us-accidents-1k"))[Deno.args.includes("--test") ? "test" : "train"];
const cleaner = await loadCleaner({ model: Deno.args.find((argument) => argument !== "--test") });
const edits = await cleaner.model.propose(gold);
const tokenised = gold.map(({ tokens }, d) => ({ tokens, labels: labelsOf(tokens, edits[d]!) }));
console.log({
  runningText: score(gold, await predictAsText(cleaner, gold)).paper,
  tokenised: score(gold, tokenised).paper,
  editsIn1000CorrectTokens: await needlessEdits(cleaner, gold),
});
