import { dirname } from "node:path";

/** Runs `work` while no other process holds the lock at `path`. The system frees a dead process's lock. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  await Deno.mkdir(dirname(path), { recursive: true });
  using file = await Deno.open(path, { create: true, write: true });
  await file.lock(true);
  return await work();
}
