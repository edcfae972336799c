import type { FeatureRows } from "../../learn/bins.ts";

/** Rows of features in one array that grows. */
export class RowBuffer {
  values: Float32Array = new Float32Array(0);
  count = 0;

  constructor(readonly width: number) {}

  /** Makes room for a row, and gives its offset. `values` may be another array afterwards. */
  add(): number {
    const offset = this.count++ * this.width;
    if (offset + this.width > this.values.length) {
      const larger = new Float32Array(Math.ceil(1.5 * this.count + 16) * this.width);
      larger.set(this.values);
      this.values = larger;
    }
    return offset;
  }

  row(index: number): Float32Array {
    return this.values.subarray(index * this.width, (index + 1) * this.width);
  }

  column(index: number): number[] {
    return Array.from({ length: this.count }, (_, row) => this.values[row * this.width + index]!);
  }

  filled(): FeatureRows {
    return { values: this.values.subarray(0, this.count * this.width), width: this.width };
  }
}
