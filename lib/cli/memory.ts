/** Keeps a long command's memory near what it needs. This runs on Node too. */
import process from "node:process";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { MEGABYTE } from "../base/bytes.ts";
import type { Monitor } from "../base/monitor.ts";

/** A smaller heap is left to the engine. */
const SMALL_HEAP = 200 * MEGABYTE;
/** How far a larger one may grow between two collections. */
const GROWTH = 1.1;

/**
 * The same monitor, which also collects garbage as the heap grows. On a large machine V8 lets the heap reach four
 * times what is in use, and Deno heeds the flag against that only at its start.
 */
export function frugal<T extends Monitor>(monitor: T): T {
  let limit = SMALL_HEAP, collect: (() => void) | undefined;
  const progress: Monitor["progress"] = (progress) => {
    if (process.memoryUsage().heapTotal > limit) {
      if (!collect) setFlagsFromString("--expose-gc");
      (collect ??= runInNewContext("gc") as () => void)();
      limit = Math.max(SMALL_HEAP, GROWTH * process.memoryUsage().heapTotal);
    }
    return monitor.progress?.(progress);
  };
  return { ...monitor, progress };
}
