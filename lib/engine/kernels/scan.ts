/**
 * A whole recurrent layer as one operation, with its own backward pass. With D directions, N tokens, H hidden units
 * and G gates:
 *
 * - `x` [N, D·G·H], the projected inputs; `weights` [D, H, G·H]; `bias` [D, G·H]; `spans` [documents, 2];
 * - forward gives `h` [N, D·H] and `saved` [D, N, S·H], S being the cell's count of saved vectors;
 * - backward gives `dx`, `du` [D, N, G·H] and `previous` [D, N, H], the state that each token was given.
 */
import type { GradSaveFunc } from "@tensorflow/tfjs-core";
import { sum } from "../../base/collections.ts";
import { type Tensor, type Tensor2D, type Tensor3D, tf } from "../tf.ts";
import { type Cell, type CellName, CELLS } from "./cells.ts";
import { defineKernel, expectShape } from "./kernel.ts";
import { Packing, spansOf } from "./packing.ts";

type ScanInputs = { x: Tensor; weights: Tensor; bias: Tensor; spans: Tensor };
type GradientInputs = { dy: Tensor; h: Tensor; saved: Tensor; weights: Tensor; spans: Tensor };
/** The values of the `spans` input, so that nothing need be read back from a device. */
type Options = { spans: Int32Array };

/** The first `count` documents of a step's tensor, with zeros for those that it lacks. */
function resized(x: Tensor | undefined, shape: [directions: number, count: number, width: number]): Tensor {
  if (!x) return tf.zeros(shape);
  const lacking = shape[1] - x.shape[1]!;
  return lacking > 0 ? tf.pad(x, [[0, 0], [0, lacking], [0, 0]]) : tf.slice(x, [0, 0, 0], shape);
}

function forward(cell: Cell, { x, weights, bias }: ScanInputs, { spans }: Options): Tensor[] {
  const [directions, hidden] = weights.shape as [number, number], packing = new Packing(spans, directions);
  const states: Tensor[] = [], kept: Tensor[] = [], biases = tf.expandDims(bias, 1);
  for (const input of packing.split(x, "by token")) {
    const { h, saved } = tf.tidy(() => {
      const count = input.shape[1]!, previous = resized(states.at(-1), [directions, count, hidden]);
      const before = resized(kept.at(-1), [directions, count, cell.saved * hidden]);
      return cell.forward(input, tf.add(tf.matMul(previous, weights), biases), previous, before);
    });
    states.push(h);
    kept.push(saved);
  }
  return [packing.join(states, "by token"), packing.join(kept, "by direction")];
}

function backward(cell: Cell, { dy, h, saved, weights }: GradientInputs, { spans }: Options): Tensor[] {
  const [directions, hidden] = weights.shape as [number, number], packing = new Packing(spans, directions);
  const dys = packing.split(dy, "by token"), states = packing.split(h, "by token");
  const kept = packing.split(saved, "by direction"), transposed = tf.transpose(weights, [0, 2, 1]);
  const steps: Record<"dx" | "du" | "previous" | "carry" | "memory", Tensor>[] = [];
  for (let step = dys.length - 1; step >= 0; step--) {
    steps[step] = tf.tidy(() => {
      const count = packing.sizes[step]!, later = steps[step + 1];
      const state = (x: Tensor | undefined): Tensor => resized(x, [directions, count, hidden]);
      const previous = state(states[step - 1]);
      const result = cell.backward({
        dh: tf.add(dys[step]!, state(later?.carry)),
        dMemory: state(later?.memory),
        saved: kept[step]!,
        previous,
        before: resized(kept[step - 1], [directions, count, cell.saved * hidden]),
      });
      return { ...result, previous, carry: tf.add(result.carry, tf.matMul(result.du, transposed)) };
    });
  }
  return [
    packing.join(steps.map(({ dx }) => dx), "by token"),
    packing.join(steps.map(({ du }) => du), "by direction"),
    packing.join(steps.map(({ previous }) => previous), "by direction"),
  ];
}

function kernelsOf(name: string, cell: Cell) {
  return {
    forward: defineKernel<ScanInputs, Options>(`${name}Scan`, (...call) => forward(cell, ...call)),
    backward: defineKernel<GradientInputs, Options>(
      `${name}ScanGradient`,
      (...call) => backward(cell, ...call),
    ),
  };
}

const KERNELS = { gru: kernelsOf("Gru", CELLS.gru), lstm: kernelsOf("Lstm", CELLS.lstm) };

/** The recurrent half of a layer: all but the projection of its inputs. */
export interface Recurrence {
  cell: CellName;
  weights: Tensor3D;
  bias: Tensor2D;
}

/** Runs a cell over documents of these lengths, whose tokens are the rows of `x`; the second direction backwards. */
export function scan(x: Tensor2D, lengths: readonly number[], { cell, weights, bias }: Recurrence): Tensor2D {
  const [directions, hidden] = weights.shape, width = CELLS[cell].gates * hidden, kernels = KERNELS[cell];
  expectShape("projected inputs", x, [sum(lengths), directions * width]);
  expectShape("recurrent weights", weights, [Math.min(directions, 2), hidden, width]);
  expectShape("recurrent bias", bias, [directions, width]);
  const options = { spans: spansOf(lengths) },
    spans = tf.tensor2d(options.spans, [lengths.length, 2], "int32");
  return tf.customGrad((_x, _weights, _bias, save) => {
    const [h, saved] = kernels.forward({ x, weights, bias, spans }, options);
    (save as GradSaveFunc)([h!, saved!, weights, spans]);
    return {
      value: h as Tensor2D,
      gradFunc(dy: Tensor, [h, saved, weights, spans]: Tensor[]): Tensor[] {
        const inputs = { dy, h: h!, saved: saved!, weights: weights!, spans: spans! };
        const [dx, du, previous] = kernels.backward(inputs, options);
        return [dx!, tf.matMul(previous!, du!, true, false), tf.sum(du!, 1)];
      },
    };
  })(x, weights, bias);
}
