import { type Monitor, tick } from "../base/monitor.ts";

/** Examples as numbers, row after row. Every value is finite. */
export interface FeatureRows {
  readonly values: Float32Array;
  readonly width: number;
}

/** The same rows with each value replaced by the number of its bin, so that a split is found from a histogram. */
export interface BinnedRows {
  readonly codes: Uint8Array;
  readonly width: number;
  /** For each feature, the upper edge of every bin but the last. */
  readonly edges: readonly Float32Array[];
}

const SAMPLED_ROWS = 50_000, ROWS_BETWEEN_TICKS = 5000;

/** Cuts each feature into at most `bins` (up to 256) bins: one for each value if they fit, or else by quantile. */
export async function binRows(
  { values, width }: FeatureRows,
  bins = 64,
  monitor: Monitor = {},
): Promise<BinnedRows> {
  const rows = values.length / width, sampled = Math.min(rows, SAMPLED_ROWS);
  const column = new Float32Array(sampled), edges: Float32Array[] = [], codes = new Uint8Array(values.length);
  for (let feature = 0; feature < width; feature++) {
    for (let i = 0; i < sampled; i++) column[i] = values[Math.floor(i * rows / sampled) * width + feature]!;
    edges.push(edgesOf(column.sort(), bins));
    await tick(monitor, { task: "Choosing bins", done: feature + 1, total: width, unit: "features" });
  }
  for (let done = 0; done < rows;) {
    const from = done;
    done = Math.min(from + ROWS_BETWEEN_TICKS, rows);
    for (let i = from * width; i < done * width; i++) codes[i] = binOf(values[i]!, edges[i % width]!);
    await tick(monitor, { task: "Sorting into bins", done, total: rows, unit: "rows" });
  }
  return { codes, width, edges };
}

function edgesOf(sorted: Float32Array, bins: number): Float32Array {
  const steps: number[] = [];
  for (let i = 1; i < sorted.length; i++) if (sorted[i] !== sorted[i - 1]) steps.push(i);
  // A value that fills many bins counts as one bin's worth, or a feature that is mostly 0 would get few bins.
  const sizes = steps.map((step, i) => Math.min(step - (steps[i - 1] ?? 0), sorted.length / bins));
  const share = steps.length < bins ? 0 : sizes.reduce((a, b) => a + b) / (bins - 1);
  const edges: number[] = [];
  let filled = 0;
  steps.forEach((step, i) => {
    filled += sizes[i]!;
    if (filled < share || edges.length === bins - 1) return;
    const middle = Math.fround((sorted[step - 1]! + sorted[step]!) / 2);
    edges.push(middle < sorted[step]! ? middle : sorted[step - 1]!);
    filled = 0;
  });
  return Float32Array.from(edges);
}

function binOf(value: number, edges: Float32Array): number {
  let low = 0, high = edges.length;
  while (low < high) {
    const middle = low + high >> 1;
    if (value > edges[middle]!) low = middle + 1;
    else high = middle;
  }
  return low;
}
