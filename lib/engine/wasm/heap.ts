/** The memory of TensorFlow.js's WebAssembly module, which holds every tensor. Places in it count floats. */
import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import { LexnormError } from "../../base/errors.ts";
import type { TensorInfo } from "../kernels/override.ts";
import { tf } from "../tf.ts";

const backend = (): BackendWasm => tf.backend() as BackendWasm;

interface Module {
  asm: WebAssembly.Exports;
  HEAPF32: Float32Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
}
const module = (): Module => backend().wasm as unknown as Module;

export function memory(): WebAssembly.Memory {
  return Object.values(module().asm).find((value) => value instanceof WebAssembly.Memory)!;
}

/** TensorFlow.js takes a failed allocation's address, 0, for a real one, and writes over whatever lies there. */
export function refuseWhenFull(): void {
  const wasm = module();
  // Emscripten's `_malloc` is a stub that replaces itself on its first call, and would replace ours too.
  wasm._free(wasm._malloc(4));
  const allocate = wasm._malloc;
  wasm._malloc = (bytes) => {
    const address = bytes < 2 ** 32 ? allocate(bytes) : 0;
    if (address !== 0) return address;
    throw new LexnormError(
      "The wasm backend is out of memory: it has 4 GB at most. Use a smaller batch or model, or another backend.",
    );
  };
}

/** The whole memory. Like the results of `floatsOf` and `idsOf`, it holds only until the next allocation. */
export const heap = (): Float32Array => module().HEAPF32;
export const floatsOf = (x: TensorInfo): Float32Array => backend().typedArrayFromHeap(x) as Float32Array;
export const idsOf = (x: TensorInfo): Int32Array => backend().typedArrayFromHeap(x) as Int32Array;
export const placeOf = (x: TensorInfo): number => backend().getMemoryOffset(x.dataId) / 4;

/** A new tensor of floats, with no particular values. */
export function output(shape: number[]): TensorInfo {
  return backend().makeOutput(shape, "float32");
}

/** Working memory, with no particular values. */
export function reserve(floats: number): { place: number } & Disposable {
  const address = module()._malloc(4 * floats) >>> 0;
  return { place: address / 4, [Symbol.dispose]: () => module()._free(address) };
}

/** XNNPACK keeps a rearranged copy of any weights that it has used, and drops it only when they are freed. */
export function markChanged(x: TensorInfo): void {
  const { id, memoryOffset } = backend().dataIdMap.get(x.dataId), { tfjs } = backend().wasm;
  tfjs.disposeData(id);
  tfjs.registerTensor(id, floatsOf(x).length, memoryOffset);
}
