import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { diskError } from "./disk.ts";
import { fileError } from "./files.ts";
import { type Monitor, throwIfStopped } from "./monitor.ts";

const POLL_MILLISECONDS = 50;
/** A wait of fewer polls than this is not worth a notice. */
const QUIET_POLLS = 10;

/**
 * Runs `work` while no other process holds the lock at `path`. The system frees a dead process's lock. A wait is
 * announced to the monitor, and ends when it stops. A full or read-only disk gets one message, during `work` too.
 */
export async function withLock<T>(path: string, work: () => Promise<T>, monitor: Monitor = {}): Promise<T> {
  try {
    using file = await openLock(path);
    for (let polls = 0; !file.tryLockSync(true); polls++) {
      if (polls === QUIET_POLLS) {
        await monitor.notice?.(`Waiting for another kernel or command to finish the same work (${path}).`);
      }
      await sleep(POLL_MILLISECONDS);
      throwIfStopped(monitor);
    }
    return await work();
  } catch (error) {
    throw diskError(dirname(path), error);
  }
}

async function openLock(path: string): Promise<Deno.FsFile> {
  try {
    await Deno.mkdir(dirname(path), { recursive: true });
    return await Deno.open(path, { create: true, write: true });
  } catch (error) {
    throw fileError(path, diskError(path, error));
  }
}
