/** What is known of a backend once it runs. */

/** `cuda` runs only when it is named. */
export const BACKEND_NAMES = ["native", "webgpu", "wasm", "cuda"] as const;

/** The name of a backend, as `--backend` takes it. */
export type BackendName = "native" | "webgpu" | "wasm" | "cuda";

/** The backend that this process runs. */
export interface Backend {
  /** Which backend it is. */
  readonly name: BackendName;
  /** The processor that does the arithmetic. */
  readonly device: string;
  /** False for a software adapter. */
  readonly isGpu: boolean;
  /** Why the device is not a GPU, where that is known. */
  readonly remark?: string;
}
