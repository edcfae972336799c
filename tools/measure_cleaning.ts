/**
 * Scores `normalise` on raw text: `deno run -A tools/measure_cleaning.ts [--test] [MODEL]`, with `LEXNORM_MIRROR` set.
 * It reads the fields' labelled rows, and US accident reports turned back into running text. Without `--test` those are
 * the development rows, which the default model has learned its weights from.
 */
import { loadDataset } from "../lib/data/dataset.ts";
import { score } from "../lib/evaluation/metrics.ts";
import { loadCleaner } from "../lib/normalise/mod.ts";
import { labelsOf } from "../lib/systems/edit.ts";
import { loadFields, reportOn } from "./fields.ts";
import { detokenise, needlessEdits, predictAsText } from "./running_text.ts";

const isTest = Deno.args.includes("--test");
const cleaner = await loadCleaner({ model: Deno.args.find((argument) => argument !== "--test") });
for (const field of await loadFields()) {
  if (isTest === (field.use === "test")) console.log(await reportOn(field, cleaner));
}

const gold = (await loadDataset("us-accidents-1k"))[isTest ? "test" : "train"];
const learned = await cleaner.learn(gold.map(({ tokens }) => detokenise(tokens).text));
console.log({
  learned: score(gold, await predictAsText(learned, gold)).paper,
  alone: score(gold, await predictAsText(cleaner, gold)).paper,
  tokenised: score(
    gold,
    await cleaner.model.propose(gold).then((edits) =>
      gold.map(({ tokens }, d) => ({ tokens, labels: labelsOf(tokens, edits[d]!) }))
    ),
  ).paper,
  editsIn1000CorrectTokens: await needlessEdits(cleaner, gold),
});
