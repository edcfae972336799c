/** Work whose numbers must be the same on every backend. It runs on whichever one the process has started. */
import { range, sum } from "../../lib/base/collections.ts";
import { randomStream } from "../../lib/base/random.ts";
import { datasetOf, loadDataset } from "../../lib/data/dataset.ts";
import { crossEntropy } from "../../lib/engine/kernels/cross_entropy.ts";
import { sparseProduct } from "../../lib/engine/kernels/sparse_product.ts";
import { type Scalar, type Tensor, type Tensor2D, tf } from "../../lib/engine/tf.ts";
import type { Model } from "../../lib/models/model.ts";
import type { RecipeOptions } from "../../lib/models/recipe.ts";
import { trainModel } from "../../lib/models/train.ts";
import { linear, recurrent, type RecurrentShape } from "../../lib/nn/layers.ts";
import { Optimiser, type OptimiserSettings } from "../../lib/nn/optimiser.ts";
import { filled, normal, Parameters } from "../../lib/nn/parameters.ts";
import { denseRows, sharedRows } from "../../lib/nn/rows.ts";

export type Numbers = Record<string, number[]>;

const WORDS = 30, USED = 11, WIDTH = 6, CLASSES = 70;

/** A tagger like word-gru, with a batch of these lengths. */
export function tagger(shape: Omit<RecurrentShape, "inputs">) {
  const parameters = new Parameters(1), table = parameters.addTable("vectors", [WORDS, WIDTH], normal(1));
  const encode = recurrent(parameters, "rnn", { inputs: WIDTH, dropout: 0.3, ...shape });
  const output = linear(parameters, "output", [(shape.directions ?? 2) * shape.hidden, CLASSES], normal(0.5));
  const loss = (lengths: number[]): Scalar => {
    const random = randomStream(2, ...lengths);
    const draw = (below: number) => range(sum(lengths)).map(() => Math.floor(random() * below));
    const rows = sharedRows(denseRows(table.take(Int32Array.from(range(USED), (i) => 2 * i))), draw(USED));
    return tf.mean(crossEntropy(output(encode(rows, lengths, random)), draw(CLASSES)));
  };
  return { parameters, table, loss };
}

const RAGGED = [3, 1, 7, 2, 7, 4];
/** The sizes reach both schedules of the WebGPU scan, part tiles, and a document longer than one dispatch. */
const NETWORKS: Record<string, [Omit<RecurrentShape, "inputs">, lengths: number[]]> = {
  "stacked GRU": [{ hidden: 32, layers: 2 }, [2, 131, 5]],
  "wide GRU": [{ hidden: 131 }, [...RAGGED, ...RAGGED, ...RAGGED, 5]],
  "one-way LSTM": [{ hidden: 69, cell: "lstm", directions: 1 }, RAGGED],
  "LSTM": [{ hidden: 5, cell: "lstm" }, RAGGED],
};

async function gradients(name: string, numbers: Numbers) {
  const [shape, lengths] = NETWORKS[name]!, { parameters, table, loss } = tagger(shape);
  const sources = [...parameters.variables.values()].with(0, table.anchor);
  const { value, grads } = tf.engine().gradients(() => loss(lengths), sources);
  const all = [value, table.takeGradient()!.gradient, ...grads.slice(1)];
  await keep(numbers, ["loss", ...parameters.variables.keys()].map((part) => `${name}: ${part}`), all);
  parameters.dispose();
}

/** Reads the weights after each step, as checkpoints do, so that a stale copy would show. */
async function steps(settings: OptimiserSettings, rate: number, numbers: Numbers) {
  const { parameters, loss } = tagger({ hidden: 32 }), optimiser = new Optimiser([parameters], settings);
  for (const step of range(2)) {
    optimiser.minimise(() => loss(RAGGED.slice(step)), rate, step).dispose();
    for (const [name, values] of await parameters.weights()) {
      numbers[`${settings.optimiser}, step ${step}: ${name}`] = [...values];
    }
  }
  optimiser.moments.dispose();
  parameters.dispose();
}

async function keep(numbers: Numbers, names: string[], tensors: Tensor[]) {
  const values = await Promise.all(tensors.map((tensor) => tensor.data()));
  names.forEach((name, i) => numbers[name] = [...values[i]!]);
  tf.dispose(tensors);
}

function operations(): Record<string, Tensor> {
  const random = randomStream(3),
    of = (...shape: number[]) => {
      return tf.tensor(filled(tf.util.sizeFromShape(shape), () => random() - 0.4), shape);
    };
  return {
    "product over several blocks": tf.matMul(of(5, 300), of(300, 515)),
    "stacked product, both transposed": tf.matMul(of(2, 17, 67), of(2, 3, 17), true, true),
    "sparse product": sparseProduct({
      shape: [4, 3],
      rows: Int32Array.of(3, 0, 3),
      columns: Int32Array.of(0, 2, 1),
      values: Float32Array.of(2, -1, 0.5),
    }, of(3, 5) as Tensor2D),
    "long sum": tf.sum(of(140_000)),
    "long sum of columns": tf.sum(of(2, 4200, 3), 1, true),
    "loss of extreme logits": crossEntropy(tf.tensor2d([[1000, -1000, 0], [-500, -501, -1e9]]), [1, 0]),
  };
}

export async function exercise(): Promise<Numbers> {
  const numbers: Numbers = {};
  for (const name of Object.keys(NETWORKS)) await gradients(name, numbers);
  await steps({ optimiser: "sgd", momentum: 0.9, clip: 0.5 }, 1, numbers);
  await steps({ optimiser: "adam", momentum: 0.9, clip: 0 }, 0.001, numbers);
  const results = tf.tidy(operations);
  await keep(numbers, Object.keys(results), Object.values(results));
  return numbers;
}

const documents = (await loadDataset("sample")).train.filter(({ tokens }) => tokens.length <= 8).slice(0, 24);

/** Learns a few short documents by heart. */
export function trainQuickly() {
  const settings = { hidden: 32, optimiser: "adam", rate: 0.03, schedule: "constant", batch: 12, epochs: 20 };
  return trainModel(datasetOf(documents.slice(0, 12)), { system: "word-gru", preset: "quick", settings });
}

/** The confidence of each edit, in those documents and as many unseen ones. */
export async function verdictsOf(model: Model): Promise<Record<string, number>> {
  return Object.fromEntries(
    (await model.propose(documents)).flatMap((edits, i) =>
      edits.map((
        { start, end, replacement, confidence },
      ) => [`${i} ${start} ${end} ${replacement}`, confidence])
    ),
  );
}

const OTHER_NETWORKS: RecipeOptions[] = [
  { system: "char-gru" },
  { system: "deep-encoding" },
  { system: "contextual-lstm" },
  { system: "bert-ff" },
  { system: "word-gru", embedding: "elmo" },
  { system: "word-gru", embedding: "tfidf" },
];

/** The losses of a very short training of each, which needs every op that it uses. */
export async function otherCurves(): Promise<Numbers> {
  const curves: Numbers = {};
  for (const options of OTHER_NETWORKS) {
    const dataset = datasetOf(documents.slice(0, 12));
    using model = await trainModel(dataset, { ...options, preset: "quick", settings: { epochs: 2 } });
    curves[options.embedding as string ?? options.system] = model.info.curve.map(({ loss }) => loss);
  }
  return curves;
}
