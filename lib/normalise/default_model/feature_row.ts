/** One row of features that is written again and again, so that scoring allocates next to nothing. */
export class FeatureRow {
  readonly values: Float32Array = new Float32Array(128);
  /** How many are written. Set it back to write over the later ones. */
  length = 0;

  put(features: ArrayLike<number>): this {
    const { values, length } = this;
    for (let i = 0; i < features.length; i++) values[length + i] = features[i]!;
    this.length += features.length;
    return this;
  }

  copy(): number[] {
    const copy = new Array<number>(this.length);
    for (let i = 0; i < copy.length; i++) copy[i] = this.values[i]!;
    return copy;
  }
}

/** With no rival, a value leads by this much. */
const ALONE = 20;

/** How far one of the values is ahead of the best of the others. */
export function lead(values: readonly number[], index: number): number {
  let rival = values[index]! - ALONE;
  for (let i = 0; i < values.length; i++) if (i !== index && values[i]! > rival) rival = values[i]!;
  return values[index]! - rival;
}
