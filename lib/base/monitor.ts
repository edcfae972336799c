import { Stopped } from "./errors.ts";

/** One epoch of a learning curve. */
export interface CurvePoint {
  /** The passes over the training set so far. */
  epoch: number;
  /** The mean training loss. */
  loss: number;
  /** The score on held-out documents, where training stops on them. */
  dev?: number;
  /** The test score at the same moment, in a run's record. It shows what choosing by it would add, and chooses nothing. */
  test?: number;
}

/** How far a long task has come. The last report of a task has `done` equal to `total`. */
export interface Progress {
  /** What is being done, such as "Reading". */
  task: string;
  /** How much is done, in `unit`. */
  done: number;
  /** How much there is in all. */
  total: number;
  /** What is counted, such as "steps" or "bytes". */
  unit: string;
  /** Of a training: its epochs so far. */
  curve?: readonly CurvePoint[];
}

/** Whoever waits for long work: is told how it goes, and may stop it. `{}` is a silent monitor. */
export interface Monitor {
  /** Aborting it ends the work with `Stopped`. */
  signal?: AbortSignal;
  /** Is told how far the work has come. */
  progress?(progress: Progress): void | Promise<void>;
  /** Is told what a person should know, but is no error. */
  notice?(message: string): void | Promise<void>;
}

const TICK_MILLISECONDS = 100;
const lastTick = new WeakMap<Monitor, number>();

/** Throws {@link Stopped} if the monitor has asked to stop. */
export function throwIfStopped({ signal }: Monitor): void {
  if (signal?.aborted) throw signal.reason instanceof Stopped ? signal.reason : new Stopped("Stopped.");
}

/**
 * Call this in every long loop, as often as you like. A few times a second it reports progress and lets the event
 * loop deliver Ctrl-C or Jupyter's Stop; it throws {@link Stopped} when the work should end.
 */
export async function tick(monitor: Monitor, progress: Progress): Promise<void> {
  const due = performance.now() - (lastTick.get(monitor) ?? -Infinity) >= TICK_MILLISECONDS;
  if (due || progress.done >= progress.total) {
    await monitor.progress?.(progress);
    // A browser has no `setImmediate`, which is the quicker.
    await new Promise((resume) => (globalThis.setImmediate ?? setTimeout)(resume));
    lastTick.set(monitor, performance.now());
  }
  throwIfStopped(monitor);
}
