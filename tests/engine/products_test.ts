import { deepEqual } from "node:assert/strict";
import { range, sum } from "../../lib/base/collections.ts";
import { randomStream } from "../../lib/base/random.ts";
import { useBackend } from "../../lib/engine/backend.ts";
import { affine } from "../../lib/engine/kernels/affine.ts";
import { tf } from "../../lib/engine/tf.ts";

await useBackend();

Deno.test("matrix products are exact on whole numbers, at sizes on both sides of every tile's edge", async () => {
  const random = randomStream(1), draw = () => Math.floor(9 * random()) - 4;
  const matrix = (rows, columns) => range(rows).map(() => range(columns).map(draw));
  for (const [rows, depth, columns] of [[1, 1, 1], [5, 3, 15], [48, 8, 64], [103, 261, 19], [7, 6, 323]]) {
    const a = matrix(rows, depth), b = matrix(depth, columns), [bias] = matrix(1, columns);
    const product = a.map((row) => range(columns).map((j) => sum(row.map((x, k) => x * b[k][j]))));
    const results = tf.tidy(() => {
      const stored = (x, isFlipped) => isFlipped ? tf.transpose(x) : tf.tensor2d(x);
      const plain = [[false, false], [false, true], [true, false], [true, true]]
        .map(([flipA, flipB]) => tf.matMul(stored(a, flipA), stored(b, flipB), flipA, flipB));
      return [...plain, tf.sub(affine(tf.tensor2d(a), tf.tensor2d(b), tf.tensor1d(bias)), bias)];
    });
    // Adding 0 turns -0 into 0.
    for (const result of results) deepEqual([...await result.data()].map((x) => x + 0), product.flat());
    tf.dispose(results);
  }
});
