import { LexnormError } from "../../base/errors.ts";
import type { Backend } from "../description.ts";
import { loadTensorFlow } from "../tf.ts";

/** Whether an adapter only imitates a GPU on the CPU. Not every driver that does so sets the flag. */
export function isSoftware(info: Pick<GPUAdapterInfo, "description" | "isFallbackAdapter">): boolean {
  return info.isFallbackAdapter ||
    /llvmpipe|lavapipe|softpipe|swiftshader|basic render/i.test(info.description);
}

/** Any GPU, through Deno's WebGPU. An adapter that only imitates one is taken only when `allowSoftware` is set. */
export async function startWebGpu({ allowSoftware }: { allowSoftware: boolean }): Promise<Backend> {
  // With no desktop session, Mesa's layer for choosing a device prints errors, so it is left out unless it is used.
  if (!["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"].some((name) => Deno.env.get(name))) {
    Deno.env.set("NODEVICE_SELECT", "1");
  }
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new LexnormError("WebGPU finds no adapter; on Linux it needs a Vulkan driver");
  const { description } = adapter.info, isGpu = !isSoftware(adapter.info);
  if (!isGpu && !allowSoftware) throw new LexnormError("WebGPU finds only a software adapter");
  loadTensorFlow();
  await (await import("./start.ts")).startOn(adapter, isGpu);
  if (isGpu) return { name: "webgpu", device: description, isGpu };
  const remark = "WebGPU finds no GPU, only a driver that imitates one on the CPU";
  return { name: "webgpu", device: `software adapter, ${description}`, isGpu, remark };
}
