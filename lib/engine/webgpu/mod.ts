import { createRequire } from "node:module";
import { LexnormError } from "../../base/errors.ts";
import type { Backend } from "../backend.ts";
import { loadTensorFlow, tf } from "../tf.ts";

/** Any GPU, through Deno's WebGPU. An adapter that only imitates one is taken only when `allowSoftware` is set. */
export async function startWebGpu({ allowSoftware }: { allowSoftware: boolean }): Promise<Backend> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new LexnormError("WebGPU finds no adapter; on Linux it needs a Vulkan driver");
  const { description, isFallbackAdapter } = adapter.info;
  const isGpu = !isFallbackAdapter && !/llvmpipe|lavapipe|swiftshader|basic render/i.test(description);
  if (!isGpu && !allowSoftware) throw new LexnormError("WebGPU finds only a software adapter");
  loadTensorFlow();
  createRequire(import.meta.url)("@tensorflow/tfjs-backend-webgpu");
  if (!await tf.setBackend("webgpu")) throw new LexnormError(`WebGPU did not start on ${description}`);
  return { name: "webgpu", device: isGpu ? description : `software adapter, ${description}`, isGpu };
}
