/** How many workers a machine takes, and each one's share of it. */
import { range } from "../base/collections.ts";
import { askedBackend } from "../engine/backend.ts";
import { prefersGpu } from "../engine/choice.ts";
import { nvidiaGpus, threadCount } from "../engine/hardware.ts";
import { findGpu } from "../engine/webgpu/probe.ts";
import type { RunRequest } from "./store.ts";

/** On an H200 the host takes 12 ms to issue a step that the device does in 5, so three processes fill it. */
const WORKERS_TO_FILL_A_GPU = 3;

/** For each of `count` workers, the variables that give it an equal part of the cores. */
export function sharesOfCores(count: number): Record<string, string>[] {
  const threads = String(Math.max(1, Math.floor(threadCount() / count)));
  return range(count).map(() => ({ LEXNORM_THREADS: threads }));
}

/** For each worker, its variables. By default there is one a core, one for each GPU of `cuda`, or three on WebGPU's. */
export async function sharesOfMachine(
  requests: readonly RunRequest[],
  { jobs, backend }: { jobs?: number; backend?: string },
): Promise<Record<string, string>[]> {
  if (requests.length === 0) return [];
  const asked = askedBackend(backend), cards = asked === "cuda" ? await nvidiaGpus() : [];
  const wantsWebGpu = asked
    ? asked === "webgpu"
    : requests.some(({ preset }) => prefersGpu(preset?.toLowerCase()));
  const onGpu = jobs === undefined && wantsWebGpu && await findGpu({});
  // A software adapter spreads over the cores by itself.
  const usual = onGpu
    ? Math.min(WORKERS_TO_FILL_A_GPU, threadCount())
    : asked === "webgpu"
    ? 1
    : cards.length || threadCount();
  return sharesOfCores(Math.min(requests.length, jobs ?? usual)).map((share, i) => ({
    ...share,
    ...cards.length > 0 &&
      { CUDA_VISIBLE_DEVICES: cards[i % cards.length]!.id, TF_FORCE_GPU_ALLOW_GROWTH: "true" },
  }));
}
