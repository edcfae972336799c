/** The only place that knows which backend of TensorFlow.js runs. */
import { LexnormError, messageOf, oneOf } from "../base/errors.ts";
import { type Monitor, throwIfStopped } from "../base/monitor.ts";
import { prefersGpu, startFastest } from "./choice.ts";
import { type Backend, BACKEND_NAMES, type BackendName } from "./description.ts";
import { mayBuildUnasked } from "./native/build.ts";
import { startCuda, startNative } from "./native/mod.ts";
import { startWasm } from "./wasm/mod.ts";
import { startWebGpu } from "./webgpu/mod.ts";
import { findGpu } from "./webgpu/probe.ts";

export { type Backend, BACKEND_NAMES, type BackendName };

/** What the backend is wanted for. It matters only when no backend is named. */
export interface BackendHints {
  /** At `paper`, a real GPU is preferred to the CPU. */
  preset?: string;
}

const STARTERS: Record<BackendName, (monitor: Monitor) => Promise<Backend>> = {
  native: startNative,
  webgpu: () => startWebGpu({ allowSoftware: true }),
  wasm: startWasm,
  cuda: startCuda,
};

let running: Promise<Backend> | undefined;
let hasMentionedGpu = false;

/** The backend that the caller or `LEXNORM_BACKEND` asks for, if either does. */
export function askedBackend(name: string | undefined): BackendName | undefined {
  const asked = name ?? (Deno.env.get("LEXNORM_BACKEND") || undefined);
  return asked === undefined ? undefined : oneOf("backend", asked, BACKEND_NAMES);
}

/**
 * Starts a backend, after any set-up that it needs: the one named, or else the fastest that works. A process runs one
 * backend, since TensorFlow's libraries and Mesa's clash; later calls return the first one's.
 *
 * ```ts
 * console.log((await useBackend()).device);
 * ```
 */
export async function useBackend(
  name?: string,
  monitor: Monitor = {},
  { preset }: BackendHints = {},
): Promise<Backend> {
  const asked = askedBackend(name), wasRunning = running !== undefined;
  running ??= (asked ? startAsked(asked, monitor) : startDefault(preset, monitor)).catch((error) => {
    running = undefined;
    throw error;
  });
  const backend = await running;
  if (wasRunning && !asked && !backend.isGpu && prefersGpu(preset)) await mentionGpu(backend, monitor);
  if (name === undefined || asked === backend.name) return backend;
  throw new LexnormError(
    `The ${backend.name} backend is running; restart the kernel or program to use ${asked}.`,
  );
}

async function startAsked(name: BackendName, monitor: Monitor): Promise<Backend> {
  try {
    return await STARTERS[name](monitor);
  } catch (error) {
    throwIfStopped(monitor);
    throw new LexnormError(`The ${name} backend can't be had: ${messageOf(error).replace(/\.$/, "")}.`);
  }
}

function startDefault(preset: string | undefined, monitor: Monitor): Promise<Backend> {
  async function native(): Promise<Backend> {
    if (mayBuildUnasked()) return await startNative(monitor);
    throw new LexnormError("it is not set up (--backend native does that)");
  }
  const webgpu = (): Promise<Backend> => startWebGpu({ allowSoftware: false });
  return startFastest({ findGpu: () => findGpu(monitor), native, webgpu, wasm: startWasm }, preset, monitor);
}

/** In a notebook, a small training often starts the CPU's backend before a large one is asked for. */
async function mentionGpu({ name }: Backend, monitor: Monitor): Promise<void> {
  const gpu = hasMentionedGpu ? undefined : await findGpu(monitor);
  if (!gpu) return;
  hasMentionedGpu = true;
  await monitor.notice?.(
    `The ${name} backend is already running, on the CPU. To use ${gpu}, restart the kernel or program, ` +
      'and begin with `await useBackend("webgpu")`.',
  );
}
