/** One step of the GRU and of the LSTM, forward beside backward, in PyTorch's form and order of gates. */
import { type Tensor, tf } from "../tf.ts";

/** A kind of recurrent cell. */
export type CellName = "gru" | "lstm";

/** Every tensor is [directions, documents, ...]. Gates lie side by side on the last axis. */
export interface Cell {
  gates: number;
  /** How many vectors a step saves for the backward pass. */
  saved: number;
  /** `x` is the projected input, `u` is `previous · weights + bias`, and `before` is what the last step saved. */
  forward(x: Tensor, u: Tensor, previous: Tensor, before: Tensor): { h: Tensor; saved: Tensor };
  /** `carry` is the gradient of `previous` by every route but `u`; `memory` is that of the LSTM's last memory. */
  backward(
    step: { dh: Tensor; dMemory: Tensor; saved: Tensor; previous: Tensor; before: Tensor },
  ): { dx: Tensor; du: Tensor; carry: Tensor; memory: Tensor };
}

type Parts = [Tensor, Tensor, Tensor, Tensor, Tensor];
const parts = (x: Tensor, count: number): Parts => tf.split(x, count, 2) as Parts;
const joined = (...all: Tensor[]): Tensor => tf.concat(all, 2);
const product = (...factors: Tensor[]): Tensor => factors.reduce((a, b) => tf.mul(a, b));
const sigmoidSlope = (y: Tensor): Tensor => tf.mul(y, tf.sub(1, y));
const tanhSlope = (y: Tensor): Tensor => tf.sub(1, tf.square(y));

const gru: Cell = {
  gates: 3,
  saved: 4,
  forward(x, u, previous) {
    const [xReset, xUpdate, xCandidate] = parts(x, 3), [uReset, uUpdate, uCandidate] = parts(u, 3);
    const reset = tf.sigmoid(tf.add(xReset, uReset)), update = tf.sigmoid(tf.add(xUpdate, uUpdate));
    const candidate = tf.tanh(tf.add(xCandidate, tf.mul(reset, uCandidate)));
    const h = tf.add(candidate, tf.mul(update, tf.sub(previous, candidate)));
    return { h, saved: joined(reset, update, candidate, uCandidate) };
  },
  backward({ dh, dMemory, saved, previous }) {
    const [reset, update, candidate, uCandidate] = parts(saved, 4);
    const dCandidate = product(dh, tf.sub(1, update), tanhSlope(candidate));
    const dReset = product(dCandidate, uCandidate, sigmoidSlope(reset));
    const dUpdate = product(dh, tf.sub(previous, candidate), sigmoidSlope(update));
    return {
      dx: joined(dReset, dUpdate, dCandidate),
      du: joined(dReset, dUpdate, tf.mul(dCandidate, reset)),
      carry: tf.mul(dh, update),
      memory: dMemory,
    };
  },
};

const lstm: Cell = {
  gates: 4,
  saved: 5,
  forward(x, u, _previous, before) {
    const sums = parts(tf.add(x, u), 4);
    const input = tf.sigmoid(sums[0]), forget = tf.sigmoid(sums[1]);
    const candidate = tf.tanh(sums[2]), output = tf.sigmoid(sums[3]);
    const memory = tf.add(tf.mul(forget, parts(before, 5)[4]), tf.mul(input, candidate));
    return { h: tf.mul(output, tf.tanh(memory)), saved: joined(input, forget, candidate, output, memory) };
  },
  backward({ dh, dMemory: later, saved, before }) {
    const [input, forget, candidate, output, memory] = parts(saved, 5), squashed = tf.tanh(memory);
    const dMemory = tf.add(later, product(dh, output, tanhSlope(squashed)));
    const dx = joined(
      product(dMemory, candidate, sigmoidSlope(input)),
      product(dMemory, parts(before, 5)[4], sigmoidSlope(forget)),
      product(dMemory, input, tanhSlope(candidate)),
      product(dh, squashed, sigmoidSlope(output)),
    );
    return { dx, du: dx, carry: tf.zerosLike(dh), memory: tf.mul(dMemory, forget) };
  },
};

export const CELLS: Readonly<Record<CellName, Cell>> = { gru, lstm };
