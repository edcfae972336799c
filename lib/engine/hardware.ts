import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { LexnormError, quote } from "../base/errors.ts";
import { runTool } from "./install.ts";

/** How many threads this process may keep busy: `LEXNORM_THREADS`, or one for each core. */
export function threadCount(): number {
  const given = Deno.env.get("LEXNORM_THREADS");
  if (!given) return navigator.hardwareConcurrency;
  if (/^[1-9]\d{0,2}$/.test(given)) return Number(given);
  throw new LexnormError(`LEXNORM_THREADS must be a whole number from 1 to 999, not ${quote(given)}.`);
}

export function cpuName(): string {
  return `CPU (${cpus()[0]?.model.trim() || Deno.build.arch})`;
}

/** What Linux says of the processor; empty elsewhere. */
export function cpuDetails(): string {
  return existsSync("/proc/cpuinfo") ? Deno.readTextFileSync("/proc/cpuinfo") : "";
}

/** What tells this processor's instructions from another's, since a cluster's nodes may share one checkout. */
export function cpuFeatures(): string {
  return /^(flags|Features).*/m.exec(cpuDetails())?.[0] ?? cpuName();
}

/** The NVIDIA GPUs that the driver reports and `CUDA_VISIBLE_DEVICES` allows; none if there is no driver. */
export async function nvidiaGpus(): Promise<{ id: string; name: string }[]> {
  const listed = await runTool("nvidia-smi", ["--query-gpu=index,name", "--format=csv,noheader"]).catch(() =>
    ""
  );
  const gpus = [...listed.matchAll(/^(\d+), (.+)$/gm)].map(([, id, name]) => ({ id: id!, name: name! }));
  const visible = Deno.env.get("CUDA_VISIBLE_DEVICES")?.split(",").filter((id) => /^\w/.test(id));
  if (!visible || !gpus[0]) return gpus;
  return visible.map((id) => gpus.find((gpu) => gpu.id === id) ?? { id, name: gpus[0]!.name });
}
