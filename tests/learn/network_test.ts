import assert from "node:assert/strict";
import * as fc from "fast-check";
import { range } from "../../lib/base/collections.ts";
import { randomStream } from "../../lib/base/random.ts";
import { softmaxOrNone } from "../../lib/learn/boosting.ts";
import { backward, networkScores, trainNetwork, untrainedNetwork } from "../../lib/learn/network.ts";
import { WordIds } from "../../lib/learn/word_ids.ts";
import { assertClose } from "../close.ts";

const WIDTH = 4, SIZE = 3;

/** The right row is that whose features 1 and 2 differ most, which no weighted sum can find. Feature 3 never varies. */
function puzzle(count, seed) {
  const random = randomStream(seed, "puzzle");
  const rows = range(SIZE * count).map(() => [random(), 4 * random() - 2, 4 * random() - 2, 7]);
  const questions = range(count).map((q) => {
    const gaps = rows.slice(SIZE * q, SIZE * (q + 1)).map(([, a, b]) => Math.abs(a - b));
    return { start: SIZE * q, size: SIZE, answer: gaps.indexOf(Math.max(...gaps)) };
  });
  return { rows: { values: Float32Array.from(rows.flat()), width: WIDTH }, questions };
}

const chancesOf = (network, { values }, { start, size }) =>
  softmaxOrNone(networkScores(network, values.subarray(start * WIDTH, (start + size) * WIDTH), 0));

Deno.test("the network's gradient is the slope of its loss, with a right row or with none", () => {
  const { rows, questions } = puzzle(5, 1), network = untrainedNetwork(rows, randomStream(1, "weights"));
  for (const question of [questions[2], { ...questions[4], answer: -1 }]) {
    const loss = () => {
      const chances = chancesOf(network, rows, question);
      return -Math.log(chances[question.answer] ?? chances.reduce((rest, chance) => rest - chance, 1));
    };
    const slopes = Array.from(network.weights, (weight, i) => {
      const [above, below] = [1e-6, -1e-6].map((step) => (network.weights[i] = weight + step, loss()));
      network.weights[i] = weight;
      return (above - below) / 2e-6;
    });
    const gradient = new Float64Array(slopes.length);
    backward(network, rows, 0)(question, gradient);
    assertClose([...gradient], slopes, 1e-6);
  }
});

Deno.test("it learns what no weighted sum can, and ignores a feature that never varied", async () => {
  const train = puzzle(4000, 2), { rows, questions } = puzzle(300, 3);
  const network = await trainNetwork(train.rows, train.questions, { prior: 0 });
  const right = questions.filter((question) => {
    const chances = chancesOf(network, rows, question);
    return chances[question.answer] === Math.max(...chances);
  });
  assert.ok(right.length > 0.8 * questions.length, `${right.length} right`);
  const scoreWith = (last) => networkScores(network, Float32Array.of(0, 1, -1, last), 0);
  assert.deepEqual(scoreWith(-500), scoreWith(7));
});

Deno.test("word ids are places in the list, for any strings", () => {
  const word = fc.oneof(fc.string({ unit: "binary", maxLength: 3 }), fc.stringMatching(/^[ab\0]{0,5}$/));
  fc.assert(
    fc.property(fc.uniqueArray(word), fc.array(word), (words, others) => {
      const ids = new WordIds(words);
      for (const each of [...words, ...others]) assert.equal(ids.idOf(each), words.indexOf(each));
    }),
    { seed: 1 },
  );
  const many = range(200_000).map((i) => i.toString(26)), ids = new WordIds(many);
  assert.ok(many.every((each, id) => ids.idOf(each) === id && ids.idOf(`${each}z`) === -1));
});
