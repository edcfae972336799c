/**
 * The cells of ../kernels/cells.ts in WGSL, for one unit of one token. Forward they read `xN` and `uN` for gate N,
 * and set `state` and each `sN`, to be saved. Backward they read `sN`, and set each `dxN` and `duN`.
 */
import type { CellName } from "../kernels/cells.ts";

export const ACTIVATIONS = `
  // The select keeps exp finite and, unlike a clamp, lets NaN through to the loss.
  fn sigmoid(x: f32) -> f32 { return 1 / (1 + exp(select(-x, 80.0, x < -80))); }
  fn squash(x: f32) -> f32 { return 2 * sigmoid(2 * x) - 1; }`;

/**
 * `last` is the state that the token was given, and `lastMemory` the last vector that the token before it saved.
 * `dh` is the state's gradient, but for `carried`: what the next token set as `carry`.
 */
export const CELL_CODE: Record<CellName, { forward: string; backward: string }> = {
  gru: {
    forward: `
      let s0 = sigmoid(x0 + u0);
      let s1 = sigmoid(x1 + u1);
      let s2 = squash(x2 + s0 * u2);
      let s3 = u2;
      let state = s2 + s1 * (last - s2);`,
    backward: `
      let dx2 = (dh + carried) * (1 - s1) * (1 - s2 * s2);
      let dx0 = dx2 * s3 * s0 * (1 - s0);
      let dx1 = (dh + carried) * (last - s2) * s1 * (1 - s1);
      let du0 = dx0; let du1 = dx1; let du2 = dx2 * s0;
      let carry = (dh + carried) * s1;`,
  },
  lstm: {
    forward: `
      let s0 = sigmoid(x0 + u0);
      let s1 = sigmoid(x1 + u1);
      let s2 = squash(x2 + u2);
      let s3 = sigmoid(x3 + u3);
      let s4 = s1 * lastMemory + s0 * s2;
      let state = s3 * squash(s4);`,
    backward: `
      let squashed = squash(s4);
      let dMemory = carried + dh * s3 * (1 - squashed * squashed);
      let dx0 = dMemory * s2 * s0 * (1 - s0);
      let dx1 = dMemory * lastMemory * s1 * (1 - s1);
      let dx2 = dMemory * s0 * (1 - s2 * s2);
      let dx3 = dh * squashed * s3 * (1 - s3);
      let du0 = dx0; let du1 = dx1; let du2 = dx2; let du3 = dx3;
      let carry = dMemory * s1;`,
  },
};
