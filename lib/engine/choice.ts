/** Which backend runs when none is named. */
import { messageOf } from "../base/errors.ts";
import { type Monitor, throwIfStopped } from "../base/monitor.ts";
import type { Backend } from "./description.ts";

/** What the choice needs from the machine. Each backend's function starts it, or fails with the reason. */
export interface Candidates {
  /** The name of the real GPU that WebGPU finds, if any. Asking loads no driver into this process. */
  findGpu(): Promise<string | undefined>;
  native(): Promise<Backend>;
  webgpu(): Promise<Backend>;
  wasm(): Promise<Backend>;
}

/** Only at the paper's size is a GPU worth more than the compiled kernels on a few cores. */
export function prefersGpu(preset: string | undefined): boolean {
  return preset === "paper";
}

/** Starts the fastest backend that works, and says what was passed over and why. */
export async function startFastest(
  candidates: Candidates,
  preset: string | undefined,
  monitor: Monitor,
): Promise<Backend> {
  const failures: string[] = [];
  const attempt = (name: "native" | "webgpu"): Promise<Backend | undefined> =>
    candidates[name]().catch((error) => {
      throwIfStopped(monitor);
      failures.push(`No ${name} backend: ${messageOf(error).replace(/\.$/, "")}.`);
      return undefined;
    });

  // Native is never tried after webgpu, whose drivers would by then be loaded, and clash with TensorFlow's library.
  const gpuFirst = prefersGpu(preset) && await candidates.findGpu() !== undefined;
  let backend = gpuFirst ? undefined : await attempt("native");
  if (!backend && await candidates.findGpu()) backend = await attempt("webgpu");
  backend ??= await candidates.wasm();

  if (failures.length > 0) {
    const cost = backend.isGpu ? "" : ", which is several times slower";
    await monitor.notice?.(`${failures.join(" ")} Using ${backend.name}${cost}.`);
  } else if (gpuFirst) {
    await monitor.notice?.(`Using webgpu on ${backend.device}; --backend native would use the CPU.`);
  }
  return backend;
}
