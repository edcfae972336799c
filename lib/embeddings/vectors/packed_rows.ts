/** Vectors at one byte a number, which keeps a saved model at a quarter of the size. */

/** Number `j` of row `i` is `codes[i · width + j] · steps[i]`, to within 0.4% of the row's largest. */
export interface PackedRows {
  /** How many numbers a row has. */
  width: number;
  /** One byte for each number. */
  codes: Int8Array;
  /** For each row, what a code of 1 stands for. */
  steps: Float32Array;
}

export function packRows(count: number, width: number, rowOf: (i: number) => Float32Array): PackedRows {
  const codes = new Int8Array(count * width), steps = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    const row = rowOf(i);
    let largest = 0;
    for (let j = 0; j < width; j++) largest = Math.max(largest, Math.abs(row[j]!));
    steps[i] = largest / 127;
    const inverse = largest && 127 / largest;
    for (let j = 0; j < width; j++) codes[i * width + j] = Math.floor(row[j]! * inverse + 0.5);
  }
  return { width, codes, steps };
}

/** Adds `weight` times row `i` to `sum`. */
export function addRow(sum: Float32Array, { width, codes, steps }: PackedRows, i: number, weight = 1): void {
  const step = weight * steps[i]!;
  for (let j = 0; j < width; j++) sum[j]! += step * codes[i * width + j]!;
}
