/**
 * `deno run -A tools/recipe/study.ts`: goes from our `paper` recipe to the authors', one difference at a time, on
 * Twitter's development split and at a width that a CPU can afford. Writes `results/tables/recipe.csv`.
 */
import Papa from "papaparse";
import { Vocabulary } from "../../lib/base/collections.ts";
import { writeAtomically } from "../../lib/base/files.ts";
import { projectPath, resultsPath } from "../../lib/base/paths.ts";
import { peerPython } from "../../lib/bench/benchmark.ts";
import { notice, terminalMonitor } from "../../lib/cli/terminal.ts";
import { inferConvention, inputForm } from "../../lib/data/convention.ts";
import { datasetOf, developmentSplit, loadDataset } from "../../lib/data/dataset.ts";
import type { LabelledDocument } from "../../lib/data/document.ts";
import { runTool } from "../../lib/engine/install.ts";
import { score } from "../../lib/evaluation/metrics.ts";
import { pairedDifference } from "../../lib/evaluation/paired.ts";
import { RECIPE_FILE } from "../../lib/experiments/recipe_study.ts";
import { resolveRecipe } from "../../lib/models/recipe.ts";
import { trainModel } from "../../lib/models/train.ts";
import { LabelSet } from "../../lib/systems/word_gru/label_set.ts";
import type { TaggerSettings } from "../../lib/systems/word_gru/settings.ts";
import { runTask } from "../jupyter.ts";

/** 150 epochs were best at full size. Every other setting is the `paper` preset's. */
const SMALL = { hidden: 48, "embedding.width": 128, epochs: 150, patience: 0, tsne: false };
const OPTIONS = { embedding: "normal", preset: "paper", settings: SMALL };

await runTask(async () => {
  const monitor = terminalMonitor();
  const { train, test: gold } = developmentSplit(await loadDataset("twitter", { monitor }));
  const dataset = datasetOf(train, [], { like: "twitter" }), convention = inferConvention(train);
  const f1 = (predicted: LabelledDocument[]): number => score(gold, predicted, convention).paper.f1;
  const python = await peerPython(["torch", "numpy"], monitor);

  async function ours(frozen: boolean): Promise<LabelledDocument[]> {
    const settings = { ...SMALL, "embedding.frozen": frozen };
    using model = await trainModel(dataset, { ...OPTIONS, settings, monitor });
    return await model.predict(gold);
  }

  /** The predictions at each check. */
  async function inPyTorch(...switches: string[]): Promise<LabelledDocument[][]> {
    const { seed, settings } = (await resolveRecipe(dataset, OPTIONS)).config;
    const labels = new LabelSet(convention, settings as TaggerSettings), words = new Vocabulary(["\n"]);
    const encode = (document: LabelledDocument): { words: number[]; classes: number[] } => ({
      words: document.tokens.map((token) => words.add(inputForm(token, convention))),
      classes: document.tokens.map((token, i) => labels.encode(token, document.labels[i]!)),
    });
    const training = { train: train.map(encode), trainingLabels: labels.classes.size };
    const scoring = { scored: gold.map(encode), allLabels: labels.classes.size, vocabulary: words.size };
    const job = await Deno.makeTempFile({ suffix: ".json" });
    try {
      await Deno.writeTextFile(job, JSON.stringify({ seed, settings, switches, ...training, ...scoring }));
      const lines = await runTool(python, [projectPath("tools/recipe/authors.py"), job], monitor);
      return lines.trim().split("\n").map((line) => {
        const classes = (JSON.parse(line) as number[]).values();
        return gold.map(({ tokens }) => ({
          tokens,
          labels: tokens.map((token) => labels.decode(token, classes.next().value!)),
        }));
      });
    } finally {
      await Deno.remove(job);
    }
  }

  // The PyTorch runs are processes of their own, so they train while ours do.
  const [[learned, frozen], plain, unshuffled, allLabels, padded] = await Promise.all([
    ours(false).then(async (learned) => [learned, await ours(true)] as const),
    inPyTorch(),
    inPyTorch("unshuffled"),
    inPyTorch("unshuffled", "labels"),
    inPyTorch("unshuffled", "labels", "padded"),
  ]);
  const steps = new Map([
    ["our recipe", learned],
    ["frozen vectors", frozen],
    ["in PyTorch", plain.at(-1)!],
    ["no shuffling", unshuffled.at(-1)!],
    ["labels from the scored split too", allLabels.at(-1)!],
    ["padded to 45 tokens", padded.at(-1)!],
    ["the best check by the scored split", padded.toSorted((a, b) => f1(a) - f1(b)).at(-1)!],
  ]);
  for (const [step, predicted] of steps) notice(`${step}: ${f1(predicted).toFixed(4)}`);

  const [first] = steps.values(), { hidden, "embedding.width": width, epochs } = SMALL;
  const rows = [...steps].map(([step, predicted]) => {
    const { difference, low, high } = pairedDifference(gold, [predicted], [first!], {
      case: convention.case,
    });
    const figures = Object.entries({ f1: f1(predicted), difference, low, high });
    return {
      step,
      ...Object.fromEntries(figures.map(([key, x]) => [key, x.toFixed(4)])),
      hidden,
      width,
      epochs,
    };
  });
  await writeAtomically(resultsPath(RECIPE_FILE), `${Papa.unparse(rows, { newline: "\n" })}\n`);
});
