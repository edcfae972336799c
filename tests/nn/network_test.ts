import { deepEqual, equal, ok, throws } from "node:assert/strict";
import * as fc from "fast-check";
import { mean, range, sum } from "../../lib/base/collections.ts";
import { mix32, randomStream } from "../../lib/base/random.ts";
import { useBackend } from "../../lib/engine/backend.ts";
import { affine } from "../../lib/engine/kernels/affine.ts";
import { crossEntropy } from "../../lib/engine/kernels/cross_entropy.ts";
import { dropout } from "../../lib/engine/kernels/dropout.ts";
import { takeRows } from "../../lib/engine/kernels/take_rows.ts";
import { tf } from "../../lib/engine/tf.ts";
import { linear, recurrent } from "../../lib/nn/layers.ts";
import { Optimiser } from "../../lib/nn/optimiser.ts";
import { constant, filled, normal, Parameters } from "../../lib/nn/parameters.ts";
import { rateAt } from "../../lib/nn/training_settings.ts";
import { assertClose } from "../close.ts";
import fixture from "../fixtures/recurrent.json" with { type: "json" };

await useBackend();

/** A test of the running backend's kernels, and of the portable ones, which are all that the plain `cpu` backend has. */
function onBothKernels(name, body) {
  for (const portable of [false, true]) {
    Deno.test(`${name} (${portable ? "portable" : "the backend's"} kernels)`, async () => {
      const running = tf.getBackend();
      if (portable) await tf.setBackend("cpu");
      try {
        await body(portable);
      } finally {
        await tf.setBackend(running);
      }
    });
  }
}

function fixtureTagger({ cell, weights }, { sparse }) {
  const { words, width, hidden, classes } = fixture.sizes;
  const parameters = new Parameters(
    new Map(Object.entries(weights).map(([k, v]) => [k, Float32Array.from(v)])),
  );
  const vectors = parameters[sparse ? "addTable" : "add"]("vectors", [words, width], constant(0));
  const rnn = recurrent(parameters, "rnn", { inputs: width, hidden, layers: 2, cell });
  const output = linear(parameters, "output", [2 * hidden, classes]);
  const logits = (batch) => {
    const ids = batch.flat(), distinct = Int32Array.from(new Set(ids));
    const rows = sparse
      ? takeRows(vectors.take(distinct), ids.map((id) => distinct.indexOf(id)))
      : takeRows(vectors, ids);
    return output(rnn(rows, batch.map(({ length }) => length)));
  };
  const loss = (batch) => tf.mean(crossEntropy(logits(batch), batch.flat().map((id) => id % classes)));
  return { parameters, logits, loss };
}

onBothKernels("outputs and gradients are those of PyTorch's nn.GRU and nn.LSTM", async () => {
  for (const expected of fixture.cases) {
    const { parameters, logits, loss } = fixtureTagger(expected, { sparse: false });
    assertClose(await logits(fixture.batches[0]).data(), expected.logits);
    const { value, grads } = tf.variableGrads(() => loss(fixture.batches[0]), [
      ...parameters.variables.values(),
    ]);
    assertClose(await value.data(), [expected.loss]);
    for (const [name, variable] of parameters.variables) {
      assertClose(await grads[variable.name].data(), expected.gradients[name], 1e-6, name);
    }
    parameters.dispose();
  }
});

onBothKernels("four steps of SGD, clipped SGD and Adam end where PyTorch's do", async () => {
  for (const expected of fixture.cases) {
    const { parameters, loss } = fixtureTagger(expected, { sparse: true });
    const optimiser = new Optimiser([parameters], { ...expected, momentum: 0.9 });
    for (const step of range(4)) {
      optimiser.minimise(() => loss(fixture.batches[step % 2]), expected.rate, step);
    }
    for (const [name, values] of await parameters.weights()) {
      assertClose(values, expected.trained[name], 1e-4, name);
    }
    parameters.dispose();
    optimiser.moments.dispose();
  }
});

onBothKernels(
  "gradients agree with finite differences, through dropout and at widths that fill no tile",
  async (portable) => {
    for (
      const [cell, directions, hidden] of portable
        ? [["gru", 1, 3]]
        : [["gru", 2, 37], ["lstm", 2, 19], ["gru", 1, 5]]
    ) {
      const parameters = new Parameters(3), lengths = [2, 6, 1, 4, 4, 3, 5, 1], tokens = sum(lengths);
      const x = parameters.add("x", [tokens, 7], normal(1));
      const rnn = recurrent(parameters, "rnn", {
        inputs: 7,
        hidden,
        layers: 2,
        dropout: 0.3,
        cell,
        directions,
      });
      const output = linear(parameters, "output", [directions * hidden, 4], normal(1));
      const loss = () =>
        tf.mean(crossEntropy(output(rnn(x, lengths, randomStream(5))), range(tokens).map((i) => i % 4)));
      const { grads } = tf.variableGrads(loss, [...parameters.variables.values()]),
        start = await parameters.weights();
      for (const [name, variable] of parameters.variables) {
        const random = randomStream(1, name),
          direction = filled(variable.size, () => random() - 0.5),
          step = 0.01;
        const lossAt = async (by) => {
          parameters.load(
            new Map([...start, [name, start.get(name).map((value, i) => value + by * direction[i])]]),
          );
          return (await tf.tidy(loss).data())[0];
        };
        const slope = (await lossAt(step) - await lossAt(-step)) / (2 * step);
        assertClose(
          [sum((await grads[variable.name].data()).map((g, i) => g * direction[i]))],
          [slope],
          2e-4,
          name,
        );
      }
      parameters.dispose();
    }
  },
);

onBothKernels("dropout drops the same numbers everywhere, at its rate, and only in training", async () => {
  const x = tf.ones([4000]), kept = await dropout(x, 0.25, () => 0.5).data();
  assertClose(kept, range(4000).map((i) => mix32(mix32(2 ** 23) + i | 0) / 2 ** 32 < 0.25 ? 0 : 4 / 3));
  assertClose([mean([...kept])], [1], 0.03);
  equal(dropout(x, 0.25, undefined), x);
});

onBothKernels("the loss stays exact for large scores", async () => {
  assertClose(await crossEntropy(tf.tensor2d([[1000, 0], [1000, 0], [-500, -500]]), [0, 1, 1]).data(), [
    0,
    1000,
    Math.LN2,
  ], 1e-4);
});

Deno.test("matrix products equal plain sums at any shape, transposed or not", async () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 14 }), fc.constantFrom(49, 64, 65, 257));
  const shapes = fc.tuple(fc.integer({ min: 1, max: 2 }), side, side, side, fc.boolean(), fc.boolean());
  const property = fc.asyncProperty(shapes, async ([batch, m, k, n, flipA, flipB]) => {
    const random = randomStream(m, k, n), draw = (size) => filled(size, () => random() - 0.5);
    const a = draw(batch * m * k), b = draw(batch * k * n), bias = draw(n);
    const expected = new Float64Array(batch * m * n).map((_, at) => {
      const j = at % n, i = Math.floor(at / n) % m, s = Math.floor(at / n / m);
      let total = 0;
      for (let d = 0; d < k; d++) {
        total += a[s * m * k + (flipA ? d * m + i : i * k + d)] *
          b[s * k * n + (flipB ? j * k + d : d * n + j)];
      }
      return total;
    });
    const [x, y] = [
      tf.tensor(a, [batch, ...flipA ? [k, m] : [m, k]]),
      tf.tensor(b, [batch, ...flipB ? [n, k] : [k, n]]),
    ];
    assertClose(await tf.matMul(x, y, flipA, flipB).data(), expected, 1e-4);
    if (batch > 1 || flipA || flipB) return;
    const sums = affine(tf.reshape(x, [m, k]), tf.reshape(y, [k, n]), tf.tensor1d(bias));
    assertClose(await sums.data(), expected.map((value, at) => value + bias[at % n]), 1e-4);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

Deno.test("a document's states do not depend on the rest of its batch", async () => {
  const parameters = new Parameters(1), x = parameters.add("x", [9, 4], normal(1));
  const rnn = recurrent(parameters, "rnn", { inputs: 4, hidden: 6, layers: 2 });
  assertClose(await tf.slice(rnn(x, [2, 3, 4]), 2, 3).data(), await rnn(tf.slice(x, 2, 3), [3]).data());
  throws(() => rnn(x, [2, 3]), /Expected projected inputs of shape/);
  throws(() => rnn(tf.zeros([9, 5]), [9]), /Expected weights of shape/);
  parameters.dispose();
});

Deno.test("the rate rises over the first tenth, then falls towards 0", () => {
  const rates = range(100).map((step) => rateAt({ rate: 2, schedule: "ramp" }, step, 100));
  deepEqual([rates[0], rates[9], Math.max(...rates)], [0.2, 2, 2]);
  ok(rates[99] > 0 && rates[99] < 0.03 && rates.slice(10).every((rate, i) => rate < rates[9 + i]));
  equal(rateAt({ rate: 2, schedule: "ramp" }, 0, 1), 2);
});
