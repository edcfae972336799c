/** Looks for a GPU from another process, since Mesa's drivers can't share one with TensorFlow's library. */
import { type Monitor, throwIfStopped } from "../../base/monitor.ts";
import { runTool } from "../install.ts";
import { isSoftware } from "./mod.ts";

/** A driver that hangs for this long counts as none. */
const PATIENCE_MILLISECONDS = 60_000;

const PROBE = `
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
  const { description, isFallbackAdapter } = adapter.info;
  await adapter.requestDevice();
  console.log(JSON.stringify({ description, isFallbackAdapter }));
  Deno.exit();`;

let answer: { gpu?: string } | undefined;

/** The name of the GPU that `webgpu` would run on. Undefined if there is none, or only a software adapter. */
export async function findGpu(monitor: Monitor = {}): Promise<string | undefined> {
  if (answer) return answer.gpu;
  const timeout = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const signal = monitor.signal ? AbortSignal.any([monitor.signal, timeout]) : timeout;
  const printed = await runTool(Deno.execPath(), ["eval", "--no-config", PROBE], { signal }).catch(() => "");
  throwIfStopped(monitor);
  // A driver may print lines of its own.
  const line = /^\{"description".*/m.exec(printed)?.[0], info = line && JSON.parse(line);
  answer = { gpu: info && !isSoftware(info) ? info.description || "a GPU" : undefined };
  return answer.gpu;
}
