import { LexnormError } from "../../base/errors.ts";

/** The innermost comes first: one failed allocation also makes every later use of the buffer invalid. */
const SCOPES: [filter: GPUErrorFilter, meaning: string][] = [
  ["out-of-memory", "ran out of memory; use a smaller batch or model, or fewer jobs"],
  ["internal", "failed"],
  ["validation", "refused a command"],
];

/**
 * WebGPU throws nothing when a command fails: it drops the work, and buffers keep their old numbers. So no number is
 * handed over until the device has vouched for all the work before it. After one fault nothing on it is trusted.
 */
export class Faults {
  #fault?: LexnormError;

  constructor(private readonly device: GPUDevice) {
    device.lost.then(({ message }) => this.#record("was lost", message));
    this.#watch();
  }

  /** Awaits `work`, then throws if the device has failed since it started up. */
  async vouchFor(work: Promise<unknown>): Promise<void> {
    const errors = SCOPES.map(() => this.device.popErrorScope());
    this.#watch();
    const [outcome, ...scopes] = await Promise.allSettled([work, ...errors]);
    scopes.forEach((scope, i) => {
      if (scope.status === "fulfilled" && scope.value) this.#record(SCOPES[i]![1], scope.value.message);
    });
    if (outcome.status === "rejected") this.#record("was lost", outcome.reason.message);
    this.throwIfAny();
  }

  throwIfAny(): void {
    if (this.#fault) throw this.#fault;
  }

  #watch(): void {
    for (const [filter] of SCOPES.toReversed()) this.device.pushErrorScope(filter);
  }

  #record(meaning: string, detail: string): void {
    const cause = detail.trim().replace(/\s+/g, " ");
    this.#fault ??= new LexnormError(
      `The WebGPU device ${meaning}${cause && ` (${cause})`}. Restart the kernel or program to use it again.`,
    );
  }
}
