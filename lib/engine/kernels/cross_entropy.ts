import type { GradSaveFunc } from "@tensorflow/tfjs-core";
import { type Tensor, type Tensor1D, type Tensor2D, tf } from "../tf.ts";
import { defineKernel, expectShape } from "./kernel.ts";

type Inputs = { logits: Tensor2D; labels: Tensor1D };

/** Each row's label as an index into the flattened logits. */
function flatIndex({ logits, labels }: Inputs): Tensor1D {
  return tf.add(tf.range(0, logits.size, logits.shape[1], "int32"), labels);
}

const forward = defineKernel<Inputs>("CrossEntropy", (inputs) => {
  const logSums = tf.logSumExp(inputs.logits, 1);
  return [tf.sub(logSums, tf.gather(tf.reshape(inputs.logits, [-1]), flatIndex(inputs))), logSums];
});

const backward = defineKernel<Inputs & { dy: Tensor1D; logSums: Tensor1D }>(
  "CrossEntropyGradient",
  (inputs) => {
    const { dy, logits, logSums } = inputs;
    const expected = tf.mul(tf.exp(tf.sub(logits, tf.expandDims(logSums, 1))), tf.expandDims(dy, 1));
    const observed = tf.scatterND(tf.expandDims(flatIndex(inputs), 1), dy, [logits.size]);
    return [tf.sub(expected, tf.reshape(observed, logits.shape))];
  },
);

/** For each row of `logits`, minus the log of the softmax probability of its label. */
export function crossEntropy(logits: Tensor2D, classes: ArrayLike<number> | Tensor1D): Tensor1D {
  const labels = "shape" in classes ? classes : tf.tensor1d(Int32Array.from(classes), "int32");
  expectShape("logits", logits, [labels.size, logits.shape[1]]);
  return tf.customGrad((_logits, save) => {
    const [losses, logSums] = forward({ logits, labels }, {});
    (save as GradSaveFunc)([logits, labels, logSums!]);
    return {
      value: losses as Tensor1D,
      gradFunc: (dy: Tensor1D, [logits, labels, logSums]: Tensor[]) =>
        backward(
          { dy, logits: logits as Tensor2D, labels: labels as Tensor1D, logSums: logSums as Tensor1D },
          {},
        ),
    };
  })(logits);
}
