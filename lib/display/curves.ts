import type { CurvePoint } from "../base/monitor.ts";
import type { Figure } from "./figure.ts";
import { linePlot } from "./plots.ts";

/**
 * The training loss at each epoch, of one training or of several by name. The development score, where training
 * measured one, is drawn too.
 *
 * ```ts
 * console.log(learningCurve((await storedRun({ dataset: "twitter" })).curve));
 * ```
 */
export function learningCurve(
  curves: readonly CurvePoint[] | Readonly<Record<string, readonly CurvePoint[]>>,
  { title = "Learning curve" }: { title?: string } = {},
): Figure {
  const named: [string, readonly CurvePoint[]][] = Array.isArray(curves)
    ? [["loss", curves]]
    : Object.entries(curves);
  const losses = named.flatMap(([group, curve]) =>
    curve.map(({ epoch, loss }) => ({ x: epoch, y: loss, group }))
  );
  const scores = named.flatMap(([name, curve]) => {
    const group = named.length > 1 ? `${name}: development score` : "development score";
    return curve.flatMap(({ epoch, dev }) => dev === undefined ? [] : [{ x: epoch, y: dev, group }]);
  });
  const values = losses.map(({ y }) => y), least = Math.min(...values);
  const log = least > 0 && Math.max(...values) > 10 * least;
  const y = (scores.length > 0 ? "training loss, and score" : "training loss") + (log ? " (log scale)" : "");
  return linePlot([...losses, ...scores], { title, x: "epoch", y, height: 320, log: log ? "y" : undefined });
}
