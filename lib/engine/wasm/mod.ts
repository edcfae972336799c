import { createRequire } from "node:module";
import { LexnormError } from "../../base/errors.ts";
import type { Backend } from "../description.ts";
import { cpuName } from "../hardware.ts";
import { overrideKernels } from "../kernels/override.ts";
import { loadTensorFlow, tf } from "../tf.ts";
import { refuseWhenFull } from "./heap.ts";
import { PRODUCTS } from "./products.ts";
import { SCANS } from "./scan.ts";
import { compileSimd } from "./simd.ts";
import { TRAINING } from "./training.ts";

/** WebAssembly, which needs no set-up. */
export async function startWasm(): Promise<Backend> {
  loadTensorFlow();
  createRequire(import.meta.url)("@tensorflow/tfjs-backend-wasm");
  if (!await tf.setBackend("wasm")) throw new LexnormError("its WebAssembly module did not load");
  refuseWhenFull();
  await compileSimd();
  overrideKernels({ ...PRODUCTS, ...SCANS, ...TRAINING });
  return { name: "wasm", device: cpuName(), isGpu: false };
}
