import { LexnormError } from "../../base/errors.ts";
import { MEGABYTE } from "../../base/files.ts";

const SMALLEST = 256;

/** The next of four sizes to each doubling, so that a buffer wastes less than a quarter. */
function sizeClass(bytes: number): number {
  const step = Math.max(SMALLEST, 2 ** (Math.floor(Math.log2(bytes)) - 2));
  return Math.max(SMALLEST, Math.ceil(bytes / step) * step);
}

/**
 * Stands in for TensorFlow.js's buffer manager, whose names it keeps. That one reuses a buffer only for exactly the
 * same size and frees none, so with packed batches, which all differ in size, it fills the device.
 */
export class BufferPool {
  numBytesUsed = 0;
  numBytesAllocated = 0;
  #peak = 0;
  readonly #free = new Map<string, GPUBuffer[]>();
  readonly #largest: number;

  constructor(private readonly device: GPUDevice) {
    this.#largest = Math.min(device.limits.maxStorageBufferBindingSize!, device.limits.maxBufferSize!);
  }

  acquireBuffer(bytes: number, usage: number): GPUBuffer {
    if (bytes > this.#largest) {
      throw new LexnormError(
        `A tensor of ${Math.ceil(bytes / MEGABYTE)} MB is more than the ${
          Math.floor(this.#largest / MEGABYTE)
        } MB that this WebGPU device takes in one piece. Use a smaller batch or model, or another backend.`,
      );
    }
    const size = Math.min(sizeClass(bytes), this.#largest - this.#largest % 4);
    const buffer = this.#free.get(`${size} ${usage}`)?.pop() ?? this.#create(size, usage);
    this.numBytesUsed += size;
    this.#peak = Math.max(this.#peak, this.numBytesUsed);
    return buffer;
  }

  releaseBuffer(buffer: GPUBuffer): void {
    this.numBytesUsed -= buffer.size;
    this.#free.getOrInsert(`${buffer.size} ${buffer.usage}`, []).push(buffer);
  }

  /** Gives the idle buffers back to the device. */
  dispose(): void {
    for (const buffer of [...this.#free.values()].flat()) buffer.destroy();
    this.#free.clear();
    this.numBytesAllocated = this.numBytesUsed;
  }

  #create(size: number, usage: number): GPUBuffer {
    if (this.numBytesAllocated > 2 * this.#peak) this.dispose();
    this.numBytesAllocated += size;
    return this.device.createBuffer({ size, usage });
  }
}
