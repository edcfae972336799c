import { type Scalar, type Tensor2D, tf, type Variable } from "../engine/tf.ts";

/** The gradient of some rows of a table; that of every other row is zero. */
export interface RowGradient {
  /** Which rows. */
  ids: Int32Array;
  /** One row for each of `ids`. */
  gradient: Tensor2D;
}

/**
 * A table of vectors whose gradient covers only the rows that were read. TensorFlow.js has no sparse gradients, so
 * the rows hang on a scalar, `anchor`: differentiating by it hands their gradient to the table.
 */
export class RowTable {
  /** Stands for the table among the variables, so that the backward pass reaches it. */
  readonly anchor: Variable = tf.tidy(() => tf.variable(tf.scalar(0)));
  #pending?: RowGradient;

  /** `values` has one row for each id. */
  constructor(readonly values: Tensor2D) {}

  /** The rows with these ids, which must be distinct. A training step may call this once. */
  take(ids: Int32Array): Tensor2D {
    return tf.customGrad(() => ({
      value: tf.gather(this.values, tf.tensor1d(ids, "int32")),
      gradFunc: (gradient: Tensor2D): Scalar => {
        if (this.#pending) throw new Error("A table of vectors was read twice in one step.");
        this.#pending = { ids, gradient: tf.keep(tf.clone(gradient)) };
        return tf.scalar(0);
      },
    }))(this.anchor);
  }

  /** The gradient of the last backward pass, which the caller must dispose of. */
  takeGradient(): RowGradient | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    return pending;
  }

  /** Frees its tensors. */
  dispose(): void {
    this.anchor.dispose();
    this.#pending?.gradient.dispose();
  }
}
