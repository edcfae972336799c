/** The compiled kernel, with its memory and its threads. */
import { range } from "../../base/collections.ts";
import { kernelText } from "./kernel.ts";
import { GROUP, GROUPS_A_STEP, type Layout } from "./layout.ts";

const PAGE_BYTES = 65_536;

type Run = (thread: number, threads: number, steps: number) => void;

/** A helper is sent the module, says that it is ready, and is then sent the arguments of each run. */
const HELPER = `data:text/javascript,${
  encodeURIComponent(`onmessage = ({ data: { module, memory } }) => {
    const { run } = new WebAssembly.Instance(module, { shared: { memory } }).exports;
    onmessage = ({ data }) => run(...data);
    postMessage("ready");
  };`)
}`;

async function compile(text: string): Promise<WebAssembly.Module> {
  const wabt = await (await import("wabt")).default();
  const parsed = wabt.parseWat("skipgram.wat", text, { threads: true, relaxed_simd: true });
  try {
    return await WebAssembly.compile(parsed.toBinary({}).buffer.slice());
  } finally {
    parsed.destroy();
  }
}

function startHelper(module: WebAssembly.Module, memory: WebAssembly.Memory): Promise<Worker> {
  const helper = new Worker(HELPER, { type: "module" });
  helper.postMessage({ module, memory });
  return new Promise((resolve, reject) => {
    helper.onmessage = () => resolve(helper);
    helper.onerror = reject;
  });
}

export class Machine implements Disposable {
  readonly floats: Float32Array;
  readonly integers: Int32Array;

  private constructor(
    readonly layout: Layout,
    private readonly buffer: ArrayBufferLike,
    private readonly kernel: Run,
    private readonly helpers: Worker[],
  ) {
    this.floats = new Float32Array(buffer);
    this.integers = new Int32Array(buffer);
    const { at, row, contexts } = layout;
    this.floats[at.one / 4] = 1;
    this.floats.fill(1, at.labels / 4, at.labels / 4 + contexts);
    this.integers.set(range(GROUP * GROUPS_A_STEP + 1).map((i) => row.hidden + i), at.scratchRows / 4);
  }

  /** Uses as many of the threads as can have equal shares of the slices. */
  static async start(layout: Layout, threads: number): Promise<Machine> {
    const pages = Math.ceil(layout.bytes / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
    const module = await compile(kernelText(layout, pages));
    const { run } = new WebAssembly.Instance(module, { shared: { memory } }).exports;
    const used = Math.ceil(layout.slices / Math.ceil(layout.slices / threads));
    const helpers = await Promise.all(range(used - 1).map(() => startHelper(module, memory)));
    return new Machine(layout, memory.buffer, run as Run, helpers);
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
    const threads = this.helpers.length + 1;
    this.helpers.forEach((helper, i) => helper.postMessage([i + 1, threads, steps]));
    this.kernel(0, threads, steps);
  }

  [Symbol.dispose](): void {
    for (const helper of this.helpers) helper.terminate();
  }
}
