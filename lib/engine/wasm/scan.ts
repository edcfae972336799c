/** The recurrence of ../kernels/scan.ts: for each direction and step, one product and then the cell. */
import { type CellName, CELLS } from "../kernels/cells.ts";
import { type Override, runningAt, type Tensors } from "../kernels/override.ts";
import { STEPS } from "./cells.ts";
import { heap, output, placeOf, reserve } from "./heap.ts";
import { Panels } from "./products.ts";

type Options = { spans: Int32Array };

/** The row of the token that document `i` reads at a step. */
function rowOf(spans: Int32Array, direction: number, i: number, step: number): number {
  return spans[2 * i]! + (direction === 0 ? step : spans[2 * i + 1]! - 1 - step);
}

function forward(cell: CellName): Override {
  return ({ x, weights, bias }: Tensors<"x" | "weights" | "bias">, { spans }: Options) => {
    const [directions, n, width] = weights.shape as [number, number, number];
    const tokens = x.shape[0]!, documents = spans.length / 2, kept = CELLS[cell].saved * n;
    const h = output([tokens, directions * n]), saved = output([directions, tokens, kept]);
    const [xs, hs, saves, biases] = [placeOf(x), placeOf(h), placeOf(saved), placeOf(bias)];
    using work = reserve(kept + documents * (n + width));
    const zeros = work.place, states = zeros + kept, products = states + documents * n;
    for (let direction = 0; direction < directions; direction++) {
      const place = placeOf(weights) + direction * n * width;
      using matrix = new Panels({ place, lineStride: 1, depthStride: width }, n, width);
      const f = heap().fill(0, zeros, products), ownBias = biases + direction * width;
      const savedAt = (i: number, step: number): number =>
        step < 0 ? zeros : saves + (direction * tokens + rowOf(spans, direction, i, step)) * kept;
      for (let step = 0; step < spans[1]!; step++) {
        const count = runningAt(spans, step);
        for (let i = 0; i < count; i++) f.copyWithin(products + i * width, ownBias, ownBias + width);
        if (step > 0) {
          matrix.multiply({ place: states, lineStride: n, depthStride: 1 }, count, products, width);
        }
        for (let i = 0; i < count; i++) {
          const token = rowOf(spans, direction, i, step) * directions + direction, state = hs + token * n;
          STEPS[cell].forward(f, n, {
            x: xs + token * width,
            u: products + i * width,
            h: state,
            previous: states + i * n,
            saved: savedAt(i, step),
            before: savedAt(i, step - 1),
            carry: 0,
          });
          f.copyWithin(states + i * n, state, state + n);
        }
      }
    }
    return [h, saved];
  };
}

function backward(cell: CellName): Override {
  return ({ dy, h, saved, weights }: Tensors<"dy" | "h" | "saved" | "weights">, { spans }: Options) => {
    const [directions, n, width] = weights.shape as [number, number, number];
    const tokens = h.shape[0]!, documents = spans.length / 2, kept = CELLS[cell].saved * n;
    const dx = output([tokens, directions * width]), du = output([directions, tokens, width]);
    const previous = output([directions, tokens, n]);
    const [dys, hs, saves] = [placeOf(dy), placeOf(h), placeOf(saved)];
    const [dxs, dus, givens] = [placeOf(dx), placeOf(du), placeOf(previous)];
    using work = reserve(kept + documents * (2 * n + width));
    const zeros = work.place, carries = zeros + kept, gradients = carries + documents * 2 * n;
    for (let direction = 0; direction < directions; direction++) {
      const place = placeOf(weights) + direction * n * width, onward = direction === 0 ? 1 : -1;
      using matrix = new Panels({ place, lineStride: width, depthStride: 1 }, width, n);
      const f = heap().fill(0, zeros, gradients);
      for (let step = spans[1]! - 1; step >= 0; step--) {
        const count = runningAt(spans, step);
        for (let i = 0; i < count; i++) {
          const row = rowOf(spans, direction, i, step), u = gradients + i * width;
          const token = row * directions + direction, own = direction * tokens + row;
          const given = step > 0 ? hs + (token - onward * directions) * n : zeros;
          STEPS[cell].backward(f, n, {
            x: dxs + token * width,
            u,
            h: dys + token * n,
            previous: given,
            saved: saves + own * kept,
            before: step > 0 ? saves + (own - onward) * kept : zeros,
            carry: carries + i * 2 * n,
          });
          f.copyWithin(givens + own * n, given, given + n).copyWithin(dus + own * width, u, u + width);
        }
        if (step > 0) {
          matrix.multiply({ place: gradients, lineStride: width, depthStride: 1 }, count, carries, 2 * n);
        }
      }
    }
    return [dx, du, previous];
  };
}

export const SCANS: Record<string, Override> = {
  LexnormGruScan: forward("gru"),
  LexnormLstmScan: forward("lstm"),
  LexnormGruScanGradient: backward("gru"),
  LexnormLstmScanGradient: backward("lstm"),
};
