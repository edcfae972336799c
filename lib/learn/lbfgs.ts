/** Limited-memory BFGS (Nocedal 1980): the optimiser of the CRF and of the SVM. */
import { type Monitor, tick } from "../base/monitor.ts";

/** Returns the value at `point`, and adds the slope there to `gradient`, which arrives as zeros. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

export interface MinimiseOptions {
  iterations?: number;
  /** The search ends when a step lowers the value by less than this share of it. */
  tolerance?: number;
  monitor?: Monitor;
  task?: string;
}

/** A step that was taken, and how the gradient changed over it. */
interface Memory {
  step: Float64Array;
  change: Float64Array;
  curvature: number;
}

const REMEMBERED_STEPS = 6;
/** The share of the promised decrease that a step must deliver (Armijo's rule). */
const SUFFICIENT_DECREASE = 1e-4;
const SHORTEST_STEP = 1e-12;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!;
  return total;
}

/** Adds `factor` times `source` to `target`, and returns it. */
export function addScaled(target: Float64Array, factor: number, source: ArrayLike<number>): Float64Array {
  for (let i = 0; i < target.length; i++) target[i]! += factor * source[i]!;
  return target;
}

/** The two-loop recursion: minus the gradient, times the inverse Hessian that the remembered steps suggest. */
function descentDirection(gradient: Float64Array, memory: readonly Memory[]): Float64Array {
  const rest = gradient.slice(), shares: number[] = [];
  for (const { step, change, curvature } of memory.toReversed()) {
    shares.unshift(dot(step, rest) / curvature);
    addScaled(rest, -shares[0]!, change);
  }
  const last = memory.at(-1);
  const scale = last ? last.curvature / dot(last.change, last.change) : 1 / Math.sqrt(dot(rest, rest));
  const direction = addScaled(new Float64Array(rest.length), -scale, rest);
  memory.forEach(({ step, change, curvature }, i) => {
    addScaled(direction, -shares[i]! - dot(change, direction) / curvature, step);
  });
  return direction;
}

/** Minimises a smooth convex function of `size` numbers, starting from zeros. */
export async function minimise(
  objective: Objective,
  size: number,
  { iterations = 200, tolerance = 1e-7, monitor = {}, task = "Optimising" }: MinimiseOptions = {},
): Promise<{ point: Float64Array; value: number }> {
  const evaluate = (point: Float64Array): { point: Float64Array; gradient: Float64Array; value: number } => {
    const gradient = new Float64Array(size);
    return { point, gradient, value: objective(point, gradient) };
  };
  const memory: Memory[] = [];
  let here = evaluate(new Float64Array(size));
  for (let done = 0; done < iterations && here.gradient.some((slope) => slope !== 0); done++) {
    await tick(monitor, { task, done, total: iterations, unit: "steps" });
    const direction = descentDirection(here.gradient, memory), slope = dot(direction, here.gradient);
    let next = here;
    for (let length = 1; length > SHORTEST_STEP && next === here; length /= 2) {
      const trial = evaluate(addScaled(here.point.slice(), length, direction));
      if (trial.value <= here.value + SUFFICIENT_DECREASE * length * slope) next = trial;
    }
    const step = addScaled(next.point.slice(), -1, here.point);
    const change = addScaled(next.gradient.slice(), -1, here.gradient), curvature = dot(step, change);
    if (curvature > 0 && memory.push({ step, change, curvature }) > REMEMBERED_STEPS) memory.shift();
    const gain = here.value - next.value;
    here = next;
    if (gain <= tolerance * Math.abs(here.value)) break;
  }
  await tick(monitor, { task, done: iterations, total: iterations, unit: "steps" });
  return { point: here.point, value: here.value };
}
