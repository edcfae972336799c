/** The inside of TensorFlow.js's WebGPU backend, version 4.22, as far as ours builds on it. */
import { createRequire } from "node:module";
import type { DataId, DataType, KernelBackend, TensorInfo, TypedArray } from "@tensorflow/tfjs-core";
import type { BufferPool } from "./buffer_pool.ts";

export interface Stored {
  dtype: DataType;
  shape: number[];
  /** The numbers, while they are on the host. */
  values?: TypedArray | null;
  resource?: GPUBuffer | null;
}

interface Stock extends KernelBackend {
  readonly device: GPUDevice;
  readonly tensorMap: { get(id: DataId): Stored };
  bufferManager: BufferPool;
  commandEncoder: GPUCommandEncoder | null;
  computePassEncoder: GPUComputePassEncoder | null;
  dispatchCountInPass: number;
  /** Tensors and buffers that the commands not yet submitted use, and that must not be recycled before then. */
  commandQueueOwnedIds: WeakSet<DataId>;
  uniformPendingDisposal: GPUBuffer[];
  makeTensorInfo(shape: number[], dtype: DataType, values?: TypedArray): TensorInfo;
  tensorToBinding(tensor: TensorInfo): GPUBufferBinding;
  uploadToGPU(id: DataId): void;
  ensureCommandEncoderReady(): void;
  endComputePassEncoder(): void;
  submitQueue(): void;
}

export const StockBackend: new (device: GPUDevice, info: GPUAdapterInfo) => Stock =
  createRequire(import.meta.url)("@tensorflow/tfjs-backend-webgpu").WebGPUBackend;
