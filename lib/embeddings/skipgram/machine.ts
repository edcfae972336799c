/** The kernel, with its memory. */
import { range } from "../../base/collections.ts";
import type { Monitor } from "../../base/monitor.ts";
import { compiledKernel } from "./compiled.ts";
import { GROUP, GROUPS_A_STEP, type Kernel, type Layout } from "./layout.ts";
import { portableKernel } from "./portable.ts";

const PAGE_BYTES = 65_536;

export class Machine implements Disposable {
  readonly floats: Float32Array;
  readonly integers: Int32Array;

  private constructor(
    readonly layout: Layout,
    private readonly buffer: ArrayBufferLike,
    readonly kernel: Kernel,
  ) {
    this.floats = new Float32Array(buffer);
    this.integers = new Int32Array(buffer);
    const { at, row, contexts } = layout;
    this.floats[at.one / 4] = 1;
    this.floats.fill(1, at.labels / 4, at.labels / 4 + contexts);
    this.integers.set(range(GROUP * GROUPS_A_STEP + 1).map((i) => row.hidden + i), at.scratchRows / 4);
  }

  /** Uses as many of the threads as can have equal shares of the slices. */
  static async start(layout: Layout, threads: number, monitor: Monitor = {}): Promise<Machine> {
    const pages = Math.ceil(layout.bytes / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
    const used = Math.ceil(layout.slices / Math.ceil(layout.slices / threads));
    const kernel = await compiledKernel(layout, memory, used, monitor) ??
      await portableKernel(layout, memory, pages, used);
    return new Machine(layout, memory.buffer, kernel);
  }

  /** All that training changes. */
  get table(): Uint8Array {
    const { at, slices, sliceBytes } = this.layout;
    return new Uint8Array(this.buffer, at.table, slices * sliceBytes);
  }

  /** Views of a row's numbers, slice by slice. The padding is left out: it stays 0. */
  piecesOf(row: number): Float32Array[] {
    const { at, slices, sliceBytes, sliceWidth, width } = this.layout;
    return range(slices).map((slice) => {
      const start = (at.table + slice * sliceBytes) / 4 + row * sliceWidth;
      return this.floats.subarray(start, start + Math.min(sliceWidth, width - slice * sliceWidth));
    });
  }

  /** Carries out the first `steps` steps of the plan. */
  run(steps: number): void {
    this.kernel.run(steps);
  }

  [Symbol.dispose](): void {
    this.kernel.close();
  }
}
