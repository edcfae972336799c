/** The only place that knows which backend of TensorFlow.js runs. */
import { existsSync } from "node:fs";
import { LexnormError, messageOf, oneOf } from "../base/errors.ts";
import { type Monitor, throwIfStopped } from "../base/monitor.ts";
import { IS_PACKAGE, projectPath } from "../base/paths.ts";
import { isNativeSetUp } from "./native/build.ts";
import { startNative } from "./native/mod.ts";
import { startWasm } from "./wasm/mod.ts";
import { startWebGpu } from "./webgpu/mod.ts";

/** In order of preference. */
export const BACKEND_NAMES = ["native", "webgpu", "wasm"] as const;
export type BackendName = typeof BACKEND_NAMES[number];

export interface Backend {
  readonly name: BackendName;
  /** The processor that does the arithmetic. */
  readonly device: string;
  /** False for a software adapter. */
  readonly isGpu: boolean;
  /** Why the device is not a GPU, where that is known. */
  readonly remark?: string;
}

let running: Promise<Backend> | undefined;

/** The backend that the caller or `LEXNORM_BACKEND` asks for, if either does. */
export function askedBackend(name: string | undefined): BackendName | undefined {
  const asked = name ?? (Deno.env.get("LEXNORM_BACKEND") || undefined);
  return asked === undefined ? undefined : oneOf("backend", asked, BACKEND_NAMES);
}

/**
 * Starts a backend, after any set-up that it needs: the one named, or else the best that works. A process runs one
 * backend, since TensorFlow's libraries and Mesa's clash; later calls return the first one's.
 *
 * ```ts
 * console.log((await useBackend()).device);
 * ```
 */
export async function useBackend(name?: string, monitor: Monitor = {}): Promise<Backend> {
  const asked = askedBackend(name);
  running ??= (asked ? startAsked(asked, monitor) : startBest(monitor)).catch((error) => {
    running = undefined;
    throw error;
  });
  const backend = await running;
  if (name === undefined || asked === backend.name) return backend;
  throw new LexnormError(
    `The ${backend.name} backend is running; restart the kernel or program to use ${asked}.`,
  );
}

async function startAsked(name: BackendName, monitor: Monitor): Promise<Backend> {
  try {
    if (name === "native") return await startNative(monitor);
    return await (name === "webgpu" ? startWebGpu({ allowSoftware: true }) : startWasm());
  } catch (error) {
    throwIfStopped(monitor);
    throw new LexnormError(`The ${name} backend can't be had: ${messageOf(error)}.`);
  }
}

async function startBest(monitor: Monitor): Promise<Backend> {
  // An installed package or a bundle does not fetch a gigabyte unasked.
  const isCheckout = !IS_PACKAGE && existsSync(projectPath("tools"));
  let missing = "it is not set up (--backend native does that)";
  try {
    if (isCheckout || await isNativeSetUp()) return await startNative(monitor);
  } catch (error) {
    throwIfStopped(monitor);
    missing = messageOf(error);
  }
  const backend = await startWebGpu({ allowSoftware: false }).catch(startWasm);
  const cost = backend.isGpu ? "" : ", which is several times slower";
  await monitor.notice?.(`No native backend: ${missing}. Using ${backend.name}${cost}.`);
  return backend;
}
