import { overrideKernels } from "../kernels/override.ts";
import { tf } from "../tf.ts";
import { OPERATIONS_A_SUBMISSION, WebGpuBackend } from "./backend.ts";
import { PRODUCTS } from "./products.ts";
import { SCANS } from "./scan.ts";
import { SUMS } from "./sums.ts";
import { TRAINING } from "./training.ts";

/** A device gets only the small defaults of these unless it asks for what the adapter has. */
const LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxComputeWorkgroupStorageSize",
  "maxComputeWorkgroupsPerDimension",
  "maxComputeWorkgroupSizeX",
  "maxComputeInvocationsPerWorkgroup",
] as const;

/** Makes our backend, on a device of this adapter, the one that TensorFlow.js uses. */
export async function startOn(adapter: GPUAdapter, isGpu: boolean): Promise<void> {
  const requiredLimits = Object.fromEntries(LIMITS.map((name) => [name, adapter.limits[name]]));
  const backend = new WebGpuBackend(await adapter.requestDevice({ requiredLimits }), adapter.info, isGpu);
  tf.env().set("WEBGPU_CPU_FORWARD", false);
  tf.env().set("WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE", OPERATIONS_A_SUBMISSION);
  tf.removeBackend("webgpu");
  tf.registerBackend("webgpu", () => backend);
  await tf.setBackend("webgpu");
  overrideKernels({ ...PRODUCTS, ...SCANS, ...SUMS, ...TRAINING });
}
