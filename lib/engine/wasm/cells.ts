/** The cells of ../kernels/cells.ts, for one token. Every argument but `n`, the count of units, is a place in `f`. */
import type { CellName } from "../kernels/cells.ts";
import { simd } from "./simd.ts";

export interface Places {
  /** The projected input; backward, its gradient. */
  x: number;
  /** `previous · weights + bias`, which forward may overwrite; backward, its gradient. */
  u: number;
  /** The new state; backward, its gradient. */
  h: number;
  previous: number;
  /** What this token saves, and what the token before it saved. */
  saved: number;
  before: number;
  /** Backward only: the gradient that the next token left, then that of its memory; this token's replace them. */
  carry: number;
}

type Step = (f: Float32Array, n: number, places: Places) => void;

/** Replaces each number x by 1 / (1 + e^x), the sigmoid of minus x. */
function logistic(f: Float32Array, place: number, count: number): void {
  simd.exp(place, count);
  for (let i = place; i < place + count; i++) f[i] = 1 / (1 + f[i]!);
}

// tanh(x) is 2 · sigmoid(2x) - 1.
export const STEPS: Record<CellName, { forward: Step; backward: Step }> = {
  gru: {
    forward(f, n, { x, u, h, previous, saved }) {
      const candidate = saved + 2 * n;
      for (let j = 0; j < 2 * n; j++) f[saved + j] = -f[x + j]! - f[u + j]!;
      logistic(f, saved, 2 * n);
      for (let j = 0; j < n; j++) {
        f[candidate + n + j] = f[u + 2 * n + j]!;
        f[candidate + j] = -2 * (f[x + 2 * n + j]! + f[saved + j]! * f[u + 2 * n + j]!);
      }
      logistic(f, candidate, n);
      for (let j = 0; j < n; j++) {
        const value = f[candidate + j] = 2 * f[candidate + j]! - 1;
        f[h + j] = value + f[saved + n + j]! * (f[previous + j]! - value);
      }
    },
    backward(f, n, { x, u, h, previous, saved, carry }) {
      for (let j = 0; j < n; j++) {
        const reset = f[saved + j]!, update = f[saved + n + j]!, candidate = f[saved + 2 * n + j]!;
        const dh = f[h + j]! + f[carry + j]!, dCandidate = dh * (1 - update) * (1 - candidate * candidate);
        f[u + j] = f[x + j] = dCandidate * f[saved + 3 * n + j]! * reset * (1 - reset);
        f[u + n + j] = f[x + n + j] = dh * (f[previous + j]! - candidate) * update * (1 - update);
        f[x + 2 * n + j] = dCandidate;
        f[u + 2 * n + j] = dCandidate * reset;
        f[carry + j] = dh * update;
      }
    },
  },
  lstm: {
    forward(f, n, { x, u, h, saved, before }) {
      const candidate = saved + 2 * n;
      for (let j = 0; j < 4 * n; j++) f[saved + j] = -f[x + j]! - f[u + j]!;
      for (let j = 0; j < n; j++) f[candidate + j]! *= 2;
      logistic(f, saved, 4 * n);
      for (let j = 0; j < n; j++) {
        const value = f[candidate + j] = 2 * f[candidate + j]! - 1;
        const memory = f[saved + 4 * n + j] = f[saved + n + j]! * f[before + 4 * n + j]! +
          f[saved + j]! * value;
        f[h + j] = -2 * memory;
      }
      logistic(f, h, n);
      for (let j = 0; j < n; j++) f[h + j] = f[saved + 3 * n + j]! * (2 * f[h + j]! - 1);
    },
    backward(f, n, { x, u, h, saved, before, carry }) {
      for (let j = 0; j < n; j++) f[x + j] = -2 * f[saved + 4 * n + j]!;
      logistic(f, x, n);
      for (let j = 0; j < n; j++) {
        const input = f[saved + j]!, forget = f[saved + n + j]!, candidate = f[saved + 2 * n + j]!;
        const output = f[saved + 3 * n + j]!, squashed = 2 * f[x + j]! - 1, dh = f[h + j]! + f[carry + j]!;
        const dMemory = f[carry + n + j]! + dh * output * (1 - squashed * squashed);
        f[u + j] = f[x + j] = dMemory * candidate * input * (1 - input);
        f[u + n + j] = f[x + n + j] = dMemory * f[before + 4 * n + j]! * forget * (1 - forget);
        f[u + 2 * n + j] = f[x + 2 * n + j] = dMemory * input * (1 - candidate * candidate);
        f[u + 3 * n + j] = f[x + 3 * n + j] = dh * squashed * output * (1 - output);
        f[carry + j] = 0;
        f[carry + n + j] = dMemory * forget;
      }
    },
  },
};
