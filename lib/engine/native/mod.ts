/** The two backends that run TensorFlow's own library: `native` on the CPU, and `cuda`. */
import { createRequire } from "node:module";
import { LexnormError } from "../../base/errors.ts";
import type { Monitor } from "../../base/monitor.ts";
import type { Backend } from "../description.ts";
import { cpuName, nvidiaGpus, threadCount } from "../hardware.ts";
import { loadTensorFlow, tf } from "../tf.ts";
import { buildCuda, buildNative } from "./build.ts";
import { registerCpuKernels } from "./cpu_kernels.ts";

const ADDON_PACKAGE = "@tensorflow/tfjs-node-gpu";
const require = createRequire(import.meta.url);

interface Binding {
  isUsingGpuDevice(): boolean;
}

/** The CPU, with our compiled kernels. */
export async function startNative(monitor: Monitor): Promise<Backend> {
  const { addon, kernels } = await buildNative(monitor);
  await register(loadAddon(addon));
  registerCpuKernels(kernels, threadCount());
  const [gpu] = await nvidiaGpus();
  const remark = gpu
    ? `native runs on the CPU, and --backend webgpu or cuda would use the ${gpu.name}`
    : "no NVIDIA driver reports a GPU";
  return { name: "native", device: cpuName(), isGpu: false, remark };
}

/** An NVIDIA GPU, with TensorFlow's stock ops. */
export async function startCuda(monitor: Monitor): Promise<Backend> {
  const [gpu] = await nvidiaGpus();
  if (!gpu) throw new LexnormError("no NVIDIA driver reports a GPU");
  const binding = loadAddon(await buildCuda(monitor));
  if (!binding.isUsingGpuDevice()) {
    throw new LexnormError(`TensorFlow can't use the ${gpu.name}; set TF_CPP_MIN_LOG_LEVEL=0 to see why`);
  }
  await register(binding);
  return { name: "cuda", device: `${gpu.name} (CUDA)`, isGpu: true };
}

/** The package's entry point looks for its addon in node_modules, which any reinstall empties; so we load its parts. */
function loadAddon(path: string): Binding {
  // TensorFlow's threads would fight ours for the cores, and make sums depend on their number.
  Deno.env.set("TF_NUM_INTRAOP_THREADS", "1");
  Deno.env.set("TF_NUM_INTEROP_THREADS", "1");
  Deno.env.set("TF_ENABLE_ONEDNN_OPTS", "0");
  if (!Deno.env.has("TF_CPP_MIN_LOG_LEVEL")) Deno.env.set("TF_CPP_MIN_LOG_LEVEL", "3");
  return require(path);
}

async function register(binding: Binding): Promise<void> {
  // The package calls two functions that Node has dropped and Deno never had.
  const util = require("util");
  util.isNullOrUndefined ??= (value: unknown): boolean => value === null || value === undefined;
  util.isArray ??= Array.isArray;

  loadTensorFlow();
  require(`${ADDON_PACKAGE}/dist/register_all_kernels.js`);
  const { NodeJSKernelBackend } = require(`${ADDON_PACKAGE}/dist/nodejs_kernel_backend.js`);
  tf.registerBackend("tensorflow", () => new NodeJSKernelBackend(binding, ADDON_PACKAGE));
  await tf.setBackend("tensorflow");
}
