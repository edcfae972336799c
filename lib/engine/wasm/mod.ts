import { createRequire } from "node:module";
import { LexnormError } from "../../base/errors.ts";
import type { Backend } from "../backend.ts";
import { cpuName } from "../hardware.ts";
import { loadTensorFlow, tf } from "../tf.ts";

/** WebAssembly, which needs no set-up. */
export async function startWasm(): Promise<Backend> {
  loadTensorFlow();
  createRequire(import.meta.url)("@tensorflow/tfjs-backend-wasm");
  if (!await tf.setBackend("wasm")) throw new LexnormError("its WebAssembly module did not load");
  return { name: "wasm", device: cpuName(), isGpu: false };
}
