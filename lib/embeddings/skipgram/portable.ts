/** Starts the WebAssembly kernel, which runs on any processor and needs no set-up. */
import { range } from "../../base/collections.ts";
import { kernelText } from "./kernel.ts";
import type { Kernel, Layout } from "./layout.ts";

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

/** The kernel over this memory of so many pages, with a worker for each thread but the caller's. */
export async function portableKernel(
  layout: Layout,
  memory: WebAssembly.Memory,
  pages: number,
  threads: number,
): Promise<Kernel> {
  const module = await compile(kernelText(layout, pages));
  const run = new WebAssembly.Instance(module, { shared: { memory } }).exports.run as Run;
  const helpers = await Promise.all(range(threads - 1).map(() => startHelper(module, memory)));
  return {
    isCompiled: false,
    run(steps): void {
      helpers.forEach((helper, i) => helper.postMessage([i + 1, threads, steps]));
      run(0, threads, steps);
    },
    close: () => helpers.forEach((helper) => helper.terminate()),
  };
}
