/**
 * Asks whether a network's scores would help the ranker, by three-fold cross-validation on a training set:
 * `deno run -A tools/ranker_neural_features.ts DATASET [word-gru] [bert-ff] [fasttext]`
 */
import { mean, range, sum } from "../lib/base/collections.ts";
import { resolveSettings } from "../lib/base/settings.ts";
import { inferConvention } from "../lib/data/convention.ts";
import { loadDataset } from "../lib/data/dataset.ts";
import type { LabelledDocument } from "../lib/data/document.ts";
import { Resources } from "../lib/data/resources.ts";
import { embeddingNamed } from "../lib/embeddings/registry.ts";
import { useBackend } from "../lib/engine/backend.ts";
import { tf } from "../lib/engine/tf.ts";
import { boost } from "../lib/learn/boosting.ts";
import { crossFolds } from "../lib/learn/folds.ts";
import { resolveRecipe } from "../lib/models/recipe.ts";
import { trainRecipe } from "../lib/models/train.ts";
import type { Edit } from "../lib/systems/edit.ts";
import { bestChange, chancesOf, PRIOR } from "../lib/systems/ranker/chooser.ts";
import { designWithout } from "../lib/systems/ranker/design.ts";
import { heldOutFolds } from "../lib/systems/ranker/examples.ts";
import { spansOf, wordsOf } from "../lib/systems/ranker/memory.ts";
import { RowBuffer } from "../lib/systems/ranker/rows.ts";
import { backgroundOf, boostingOf, ranker } from "../lib/systems/ranker/system.ts";

const FOLDS = 3, SEEDS = 3, THRESHOLD = 0.4;

/** A row of the ranker's, and two more features for it. */
type Row = { document: LabelledDocument; start: number; token: string; text: string };
type Extra = (row: Row) => [number, number];

const [name = "twitter", ...networks] = Deno.args,
  dataset = await loadDataset(name),
  documents = dataset.train;
const convention = inferConvention(documents, dataset.case),
  settings = resolveSettings(ranker.settings, "cpu");
const job = { documents, convention, settings, seed: 1, resources: new Resources(dataset), monitor: {} };

const places: (Row[] & { fold: number; start: number; answer: number })[] = [];
const options = { convention, folds: settings.folds, design: designWithout([]), seed: 1 };
let rows: RowBuffer | undefined;
for (const { heldOut, reader } of heldOutFolds(documents, await backgroundOf(job), options)) {
  rows ??= new RowBuffer(reader.features.length);
  for (const document of heldOut) {
    const page = reader.page(document.tokens), fold = documents.indexOf(document) % FOLDS;
    for (const { start, end, label } of spansOf(document)) {
      const first = rows.count,
        choices = reader.choices(page, start, rows),
        token = page.entries[start]!.text;
      const answer = choices.findIndex((choice) =>
        choice.end === end && choice.option.text === label.toLowerCase()
      );
      const own = choices.map(({ option }) => ({ document, start, token, text: option.text }));
      places.push(Object.assign(own, { fold, start: first, answer }));
    }
  }
}

/** How sure a tagger that never saw the document is of the candidate, and of any change. */
async function taggerFeatures(system: string): Promise<Extra> {
  const recipe = await resolveRecipe(dataset, { system }), edits = new Map<LabelledDocument, Edit[]>();
  for (const { kept, heldOut } of crossFolds(documents, FOLDS)) {
    using model = await trainRecipe(recipe, dataset, kept, {});
    (await model.propose(heldOut)).forEach((found, d) => edits.set(heldOut[d]!, found));
  }
  return ({ document, start, text }) => {
    const edit = edits.get(document)!.find((edit) => edit.start === start);
    return [edit?.replacement.toLowerCase() === text ? edit.confidence : 0, edit?.confidence ?? 0];
  };
}

/** The candidate's cosine with the token, and with the words around it. */
async function vectorFeatures(embeddingName: string): Promise<Extra> {
  await useBackend();
  const kind = embeddingNamed(embeddingName);
  const embedding = await kind.build({ ...job, settings: resolveSettings(kind.settings, "cpu") });
  const vectors = new Map<string, Float32Array>();
  const vectorOf = (text: string): Float32Array =>
    vectors.getOrInsertComputed(text, () =>
      tf.tidy(() => {
        const total = tf.sum(embedding.embed([text === "" ? [" "] : wordsOf(text)]).dense(), 0);
        return tf.div(total, tf.add(tf.norm(total), 1e-9)).dataSync<"float32">();
      }));
  const cosine = (a: string, b: string): number => {
    const other = vectorOf(b);
    return vectorOf(a).reduce((total, x, i) => total + x * other[i]!, 0);
  };
  return ({ document: { tokens }, start, token, text }) => {
    const around = [-2, -1, 1, 2].flatMap((offset) => tokens[start + offset]?.toLowerCase() ?? []);
    return [cosine(token, text), sum(around.map((word) => cosine(word, text) - cosine(word, token)))];
  };
}

async function crossValidate(label: string, extra: Extra): Promise<void> {
  const { values, width } = rows!,
    wider = new RowBuffer(width + 2),
    asked = places.filter(({ length }) => length > 1);
  asked.flat().forEach((row, r) => {
    const offset = wider.add();
    wider.values.set([...values.subarray(r * width, (r + 1) * width), ...extra(row)], offset);
  });
  const questions = asked.map(({ fold, start, length, answer }) => ({ fold, start, size: length, answer }));
  const changes = places.filter(({ answer }) => answer !== 0).length, f1s: number[] = [];
  let loss = 0;
  for (const seed of range(SEEDS)) {
    let made = 0, right = 0;
    for (const held of range(FOLDS)) {
      const kept = questions.filter(({ fold }) => fold !== held);
      const forest = await boost(wider.filled(), kept, { ...boostingOf(settings), prior: PRIOR, seed });
      for (const { start, size, answer } of questions.filter(({ fold }) => fold === held)) {
        const chances = chancesOf(forest, wider, start, size), best = bestChange(chances);
        if (answer >= 0) loss -= Math.log(chances[answer]!) / SEEDS;
        if (chances[best]! < THRESHOLD) continue;
        made++;
        if (best === answer) right++;
      }
    }
    f1s.push(2 * right / (made + changes));
  }
  const seeds = f1s.map((f1) => f1.toFixed(4)).join(" ");
  console.log(`${name}, ${label}: F1 ${mean(f1s).toFixed(4)} (seeds: ${seeds}), log loss ${loss.toFixed(0)}`);
}

await crossValidate("no network", () => [0, 0]);
for (const network of networks) {
  await crossValidate(network, await (network === "fasttext" ? vectorFeatures : taggerFeatures)(network));
}
