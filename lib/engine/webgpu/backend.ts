import type { backend_util, DataId, TensorInfo } from "@tensorflow/tfjs-core";
import { LexnormError } from "../../base/errors.ts";
import { sizeOf } from "../kernels/override.ts";
import { tf } from "../tf.ts";
import { BufferPool } from "./buffer_pool.ts";
import { Faults } from "./faults.ts";
import { StockBackend } from "./stock.ts";

type Values = backend_util.BackendValues;

/** Commands are submitted after this many operations, so that the device works while the host records the next. */
export const OPERATIONS_A_SUBMISSION = 24;

/** TensorFlow.js's backend, made fit for training: bounded memory, updates in place, and no unnoticed failure. */
export class WebGpuBackend extends StockBackend {
  readonly #faults: Faults;

  constructor(device: GPUDevice, info: GPUAdapterInfo, readonly isGpu: boolean) {
    super(device, info);
    this.bufferManager = new BufferPool(device);
    this.#faults = new Faults(device);
  }

  /** A buffer may be larger than its tensor, and shaders must not see the rest. */
  override tensorToBinding(tensor: TensorInfo): GPUBufferBinding {
    return { buffer: this.tensorMap.get(tensor.dataId).resource!, size: 4 * Math.max(1, sizeOf(tensor)) };
  }

  override uploadToGPU(id: DataId): void {
    const stored = this.tensorMap.get(id), { values, dtype } = stored;
    if (stored.resource) return;
    this.#faults.throwIfAny();
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    stored.resource = this.bufferManager.acquireBuffer(4 * sizeOf(stored), usage);
    if (values?.length) {
      const words = dtype === "bool" ? Int32Array.from(values) : values;
      this.device.queue.writeBuffer(stored.resource, 0, words as Int32Array<ArrayBuffer>);
    }
    // Floats may be updated in place, which would leave a copy stale. Ids never are, and kernels plan by them.
    if (dtype === "float32") stored.values = null;
  }

  override async read(id: DataId): Promise<Values> {
    const stored = this.tensorMap.get(id), bytes = 4 * sizeOf(stored);
    if (stored.values || !stored.resource) return await super.read(id);
    this.#faults.throwIfAny();
    const staging = this.bufferManager.acquireBuffer(
      bytes,
      GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    );
    this.ensureCommandEncoderReady();
    this.endComputePassEncoder();
    this.commandEncoder!.copyBufferToBuffer(stored.resource, 0, staging, 0, bytes);
    this.submitQueue();
    await this.#faults.vouchFor(staging.mapAsync(GPUMapMode.READ));
    const copy = staging.getMappedRange().slice(0, bytes);
    staging.unmap();
    this.bufferManager.releaseBuffer(staging);
    return tf.util.convertBackendValuesAndArrayBuffer(copy, stored.dtype);
  }

  override readSync(id: DataId): Values {
    const { values } = this.tensorMap.get(id);
    if (values) return values;
    throw new LexnormError(
      "On webgpu a tensor can't be read at once: use `await tensor.data()` or `.array()`.",
    );
  }

  /** Adds the commands of one operation, which touch these tensors and this buffer of options, to the queue. */
  record(tensors: TensorInfo[], options: GPUBuffer, encode: (pass: GPUComputePassEncoder) => void): void {
    for (const { dataId } of tensors) this.commandQueueOwnedIds.add(dataId);
    this.uniformPendingDisposal.push(options);
    this.ensureCommandEncoderReady();
    encode(this.computePassEncoder ??= this.commandEncoder!.beginComputePass());
    if (++this.dispatchCountInPass < OPERATIONS_A_SUBMISSION) return;
    this.endComputePassEncoder();
    this.submitQueue();
  }
}
