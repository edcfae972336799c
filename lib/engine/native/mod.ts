import { createRequire } from "node:module";
import type { Monitor } from "../../base/monitor.ts";
import type { Backend } from "../backend.ts";
import { cpuName, nvidiaGpus, threadCount } from "../hardware.ts";
import { loadTensorFlow, tf } from "../tf.ts";
import { buildNative } from "./build.ts";
import { registerCpuKernels } from "./cpu_kernels.ts";

const ADDON_PACKAGE = "@tensorflow/tfjs-node-gpu";

/** TensorFlow's own library: on CUDA where it finds a GPU, and otherwise on the CPU with our compiled kernels. */
export async function startNative(monitor: Monitor): Promise<Backend> {
  const built = await buildNative(monitor), require = createRequire(import.meta.url);
  // TensorFlow's threads would fight ours for the cores, and make sums depend on their number.
  Deno.env.set("TF_NUM_INTRAOP_THREADS", "1");
  Deno.env.set("TF_NUM_INTEROP_THREADS", "1");
  Deno.env.set("TF_ENABLE_ONEDNN_OPTS", "0");
  if (!Deno.env.has("TF_CPP_MIN_LOG_LEVEL")) Deno.env.set("TF_CPP_MIN_LOG_LEVEL", "3");
  // The package calls two functions that Node has dropped and Deno never had.
  const util = require("util");
  util.isNullOrUndefined ??= (value: unknown): boolean => value === null || value === undefined;
  util.isArray ??= Array.isArray;

  // The package's entry point looks for its addon in node_modules, which any reinstall empties; its parts don't.
  const binding = require(built.addon);
  loadTensorFlow();
  require(`${ADDON_PACKAGE}/dist/register_all_kernels.js`);
  const { NodeJSKernelBackend } = require(`${ADDON_PACKAGE}/dist/nodejs_kernel_backend.js`);
  tf.registerBackend("tensorflow", () => new NodeJSKernelBackend(binding, ADDON_PACKAGE));
  await tf.setBackend("tensorflow");

  const [gpu] = await nvidiaGpus();
  if (binding.isUsingGpuDevice()) {
    return { name: "native", device: `${gpu?.name ?? "GPU"} (CUDA)`, isGpu: true };
  }
  registerCpuKernels(built.kernels, threadCount());
  const remark = gpu
    ? `TensorFlow can't use the ${gpu.name}; set TF_CPP_MIN_LOG_LEVEL=0 to see why`
    : "no NVIDIA driver reports a GPU";
  return { name: "native", device: cpuName(), isGpu: false, remark };
}
