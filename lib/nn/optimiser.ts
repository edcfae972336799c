import { adamUpdate, clipScale, momentumUpdate, type UpdateInputs } from "../engine/kernels/update.ts";
import { type Scalar, type Tensor, tf, type Variable } from "../engine/tf.ts";
import { constant, Parameters } from "./parameters.ts";
import type { RowTable } from "./row_table.ts";

/** How gradients become changes of the weights. */
export interface OptimiserSettings {
  /** Stochastic gradient descent, or Adam. */
  readonly optimiser: "sgd" | "adam";
  /** For Adam, the decay of the first moment. */
  readonly momentum: number;
  /** The longest that the whole gradient may be; 0 for no limit. */
  readonly clip: number;
}

const ADAM = { beta2: 0.999, epsilon: 1e-8 };

/** A parameter, with the optimiser's running averages for it. */
interface Tracked {
  weights: Variable;
  table?: RowTable;
  moments: Variable[];
}

/** Momentum SGD or Adam, as PyTorch defines them. */
export class Optimiser {
  /** Its state, for checkpoints. */
  readonly moments: Parameters = new Parameters();
  readonly #tracked: Tracked[];

  constructor(parameters: readonly Parameters[], private readonly settings: OptimiserSettings) {
    const kinds = settings.optimiser === "sgd" ? ["velocity"] : ["mean", "square"];
    this.#tracked = parameters.flatMap(({ variables, tables }, group) =>
      [...variables].map(([name, weights]) => ({
        weights,
        table: tables.get(name),
        moments: kinds.map((kind) =>
          this.moments.add<Variable>(`${group}.${name}.${kind}`, weights.shape, constant(0))
        ),
      }))
    );
  }

  /** Takes step number `step`, from 0, down the gradient of `loss`. Returns the loss, still on the device. */
  minimise(loss: () => Scalar, rate: number, step: number): Scalar {
    return tf.tidy(() => {
      const sources = this.#tracked.map(({ weights, table }) => table?.anchor ?? weights);
      const { value, grads } = tf.engine().gradients(loss, sources, undefined, true);
      const dense = tf.tensor1d([], "int32");
      const updates = this.#tracked.map(({ weights, table }, i) => {
        const rows = table?.takeGradient();
        if (!rows) return { gradient: table || !grads[i] ? tf.zerosLike(weights) : grads[i], slots: dense };
        const slots = new Int32Array(weights.shape[0]!).fill(-1);
        rows.ids.forEach((id, slot) => slots[id] = slot);
        const gradient = tf.clone(rows.gradient);
        rows.gradient.dispose();
        return { gradient, slots: tf.tensor1d(slots, "int32") };
      });
      const scale = this.#clipping(updates.map(({ gradient }) => gradient));
      this.#tracked.forEach(({ weights, moments }, i) => {
        const updated = this.#update({ weights, ...updates[i]!, scale }, moments, rate, step);
        updated.forEach((values, k) => [weights, ...moments][k]!.assign(values));
      });
      return value;
    });
  }

  #clipping(gradients: Tensor[]): Scalar {
    const { clip } = this.settings;
    return clip === 0
      ? tf.scalar(1)
      : clipScale(Object.fromEntries(gradients.entries()), { clip })[0] as Scalar;
  }

  #update(inputs: UpdateInputs, [first, second]: Tensor[], rate: number, step: number): Tensor[] {
    const { momentum } = this.settings;
    if (!second) return momentumUpdate({ ...inputs, velocity: first! }, { rate, momentum });
    const correction = Math.sqrt(1 - ADAM.beta2 ** (step + 1));
    return adamUpdate({ ...inputs, mean: first!, square: second }, {
      rate: rate * correction / (1 - momentum ** (step + 1)),
      beta1: momentum,
      beta2: ADAM.beta2,
      epsilon: ADAM.epsilon * correction,
    });
  }
}
