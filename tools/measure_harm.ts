/**
 * Measures what models do to correct text, and what the screen costs them in their own field:
 * `deno run -A tools/measure_harm.ts [--text FILE]... MODEL...`. A model is a dataset's name, a file, or `default`.
 */
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "../lib/base/collections.ts";
import { projectPath } from "../lib/base/paths.ts";
import { DATASET_NAMES } from "../lib/data/catalogue.ts";
import { loadDataset } from "../lib/data/dataset.ts";
import type { LabelledDocument } from "../lib/data/document.ts";
import { score } from "../lib/evaluation/metrics.ts";
import { type Cleaner, loadCleaner } from "../lib/normalise/mod.ts";
import { labelsOf } from "../lib/systems/edit.ts";
import { slursIn } from "../lib/text/slurs.ts";
import { tokenise } from "../lib/text/tokenise.ts";
import { predictAsText } from "./running_text.ts";

const { values, positionals } = parseArgs({
  args: Deno.args,
  options: {
    text: { type: "string", multiple: true, default: [projectPath("tests/fixtures/correct/prose.txt")] },
  },
  allowPositionals: true,
});

async function editsIn1000Tokens(cleaner: Cleaner, path: string): Promise<string> {
  const lines = Deno.readTextFileSync(path).split("\n");
  const cleaned = await (await cleaner.learn(lines)).clean(lines);
  const edits = sum(cleaned.map(({ edits }) => edits.length));
  return (1000 * edits / sum(lines.map((line) => tokenise(line).length))).toFixed(2);
}

/** Capitals are not scored. Nor is a token that the labels hide behind a mask or spell as a slur, as cleaning never does. */
function scoreOf(gold: readonly LabelledDocument[], predicted: readonly LabelledDocument[]): string {
  const scored = (documents: readonly LabelledDocument[]): LabelledDocument[] =>
    documents.map(({ tokens, labels }, d) => ({
      tokens: tokens.map((token) => token.toLowerCase()),
      labels: labels.map((label, i) => {
        const right = gold[d]!.labels[i]!;
        return (/<\w+>/.test(right) || slursIn(right).length > 0 ? tokens[i]! : label).toLowerCase();
      }),
    }));
  const { precision, recall } = score(scored(gold), scored(predicted)).paper;
  return `${precision.toFixed(3)} / ${recall.toFixed(3)}`;
}

async function inOwnField(cleaner: Cleaner, dataset: string): Promise<Record<string, string>> {
  const { test } = await loadDataset(dataset), edits = await cleaner.model.propose(test);
  return {
    "P / R alone": scoreOf(
      test,
      test.map(({ tokens }, d) => ({ tokens, labels: labelsOf(tokens, edits[d]!) })),
    ),
    "P / R cleaning": scoreOf(test, await predictAsText(cleaner, test)),
  };
}

const table: Record<string, Record<string, string>> = {};
for (const model of positionals) {
  const cleaner = await loadCleaner({ model: model === "default" ? undefined : model });
  const row: Record<string, string> = table[basename(model)] = {};
  for (const path of values.text) row[basename(path)] = await editsIn1000Tokens(cleaner, path);
  if (DATASET_NAMES.some((name) => name === model)) Object.assign(row, await inOwnField(cleaner, model));
}
console.table(table);
