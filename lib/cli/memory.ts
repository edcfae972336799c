/** Keeps a long command's memory near what it needs. This runs on Node too. */
import process from "node:process";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { MEGABYTE } from "../base/bytes.ts";
import type { Monitor } from "../base/monitor.ts";

/** A smaller heap is left to the engine. */
const SMALL_HEAP = 200 * MEGABYTE;
/** After a collection, the work goes on for at least this many times as long as that took. */
const PAUSE = 5;

/**
 * The same monitor, which also collects garbage while the heap is large. On a large machine V8 lets the heap reach four
 * times what is in use, and Deno heeds the flag against that only at its start.
 */
export function frugal<T extends Monitor>(monitor: T): T {
  let due = 0, collect: (() => void) | undefined;
  const progress: Monitor["progress"] = (progress) => {
    const start = performance.now();
    if (start >= due && process.memoryUsage().heapTotal > SMALL_HEAP) {
      if (!collect) setFlagsFromString("--expose-gc");
      (collect ??= runInNewContext("gc") as () => void)();
      due = performance.now() + PAUSE * (performance.now() - start);
    }
    return monitor.progress?.(progress);
  };
  return { ...monitor, progress };
}
