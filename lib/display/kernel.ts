/** Two repairs to Deno's Jupyter kernel, made as soon as a notebook imports the library. */
import { setTimeout } from "node:timers/promises";
import { Stopped } from "../base/errors.ts";
import { inJupyter } from "./output.ts";

const running = new Set<AbortController>();

/** Runs work with a signal that Jupyter's Stop button aborts. */
export async function stoppable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  running.add(controller);
  try {
    return await work(controller.signal);
  } finally {
    running.delete(controller);
  }
}

/** Stop sends SIGINT, which kills a kernel that has no listener. This one is never removed. */
function surviveStop(): void {
  Deno.addSignalListener("SIGINT", () => {
    for (const work of running) {
      work.abort(new Stopped("Stopped. The kernel and its variables are as they were."));
    }
  });
}

const SENDING_MILLISECONDS = 40;

/**
 * Deno 2.9 may report a cell as finished before it has sent the cell's value, which is then lost or shown under the
 * next cell: about one value in twenty. A pause after each cell lets the value go first.
 */
function sendValuesInTime(): void {
  type Internals = { jupyter?: { broadcastResult?(...args: unknown[]): Promise<void> } };
  const kernel = (Reflect.get(Deno, Reflect.get(Deno, "internal")) as Internals | undefined)?.jupyter;
  const send = kernel?.broadcastResult;
  if (!send) return;
  kernel.broadcastResult = async (...args) => {
    await send(...args);
    await setTimeout(SENDING_MILLISECONDS);
  };
}

if (inJupyter()) {
  surviveStop();
  sendValuesInTime();
}
