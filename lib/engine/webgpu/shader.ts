/** Running WGSL of our own. Unlike TensorFlow.js's programs, a shader may have several outputs or work in place. */
import { LexnormError } from "../../base/errors.ts";
import type { TensorInfo } from "../kernels/override.ts";
import { tf } from "../tf.ts";
import type { WebGpuBackend } from "./backend.ts";

/** The size of a workgroup, unless a shader says otherwise. Every WebGPU device allows it. */
export const THREADS = 256;
/** Every device can bind options at multiples of this many bytes. */
const OPTIONS_BYTES = 256;
const GROUPS_A_ROW = 32_768;
/** Mesa's software adapter silently ends a thread's loops after 65,535 turns in all. */
const SOFTWARE_TURNS = 60_000;

export interface Shader {
  /** Declarations, if any, and `fn work(group: u32, thread: u32)`. Tensors are arrays of their own names. */
  code: string;
  reads: Record<string, TensorInfo>;
  writes: Record<string, TensorInfo>;
  threads?: number;
  /** About how many turns a thread's loops make, where that grows with the data. */
  turns?: number;
}

/** One dispatch. The shader sees each option as `o.NAME`. */
export interface Launch {
  groups: number;
  wholes?: Record<string, number>;
  reals?: Record<string, number>;
}

export const backend = (): WebGpuBackend => tf.backend() as WebGpuBackend;

/** A new tensor of floats on the device, with no particular values. */
export function output(shape: number[]): TensorInfo {
  return backend().makeTensorInfo(shape, "float32");
}

/** Frees tensors that a kernel made for itself, once the commands that use them have been submitted. */
export function release(...tensors: TensorInfo[]): void {
  for (const { dataId } of tensors) backend().disposeData(dataId);
}

function sourceOf({ code, reads, writes, threads = THREADS }: Shader, { wholes = {}, reals = {} }: Launch) {
  const fields = [
    ...["groups", ...Object.keys(wholes)].map((name) => `${name}: u32`),
    ...Object.keys(reals).map((name) => `${name}: f32`),
  ];
  const arrays = Object.entries({ ...reads, ...writes }).map(([name, { dtype }], i) =>
    `@group(0) @binding(${i + 1}) var<storage, ${name in writes ? "read_write" : "read"}>
      ${name}: array<${dtype === "float32" ? "f32" : "i32"}>;`
  );
  return `
    struct Options { ${fields.join(", ")} }
    @group(0) @binding(0) var<uniform> o: Options;
    ${arrays.join("\n")}
    const THREADS = ${threads}u;
    ${code}
    @compute @workgroup_size(THREADS)
    fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
      let group = id.y * ${GROUPS_A_ROW}u + id.x;
      if (group < o.groups) { work(group, thread); }
    }`;
}

const compiled = new Map<string, { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout }>();

function compile(code: string, { reads, writes }: Shader) {
  const { device } = backend();
  const buffers: GPUBufferBindingLayout[] = [
    { type: "uniform", hasDynamicOffset: true },
    ...Object.keys(reads).map(() => ({ type: "read-only-storage" as const })),
    ...Object.keys(writes).map(() => ({ type: "storage" as const })),
  ];
  const layout = device.createBindGroupLayout({
    entries: buffers.map((buffer, binding) => ({ binding, buffer, visibility: GPUShaderStage.COMPUTE })),
  });
  const pipeline = device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }), entryPoint: "main" },
  });
  return { pipeline, layout };
}

function uploadOptions(launches: Launch[]): GPUBuffer {
  const bytes = new ArrayBuffer(launches.length * OPTIONS_BYTES), { bufferManager, device } = backend();
  launches.forEach(({ groups, wholes = {}, reals = {} }, i) => {
    const first = [groups, ...Object.values(wholes)];
    new Uint32Array(bytes, i * OPTIONS_BYTES).set(first);
    new Float32Array(bytes, i * OPTIONS_BYTES).set(Object.values(reals), first.length);
  });
  const buffer = bufferManager.acquireBuffer(
    bytes.byteLength,
    GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
  );
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

/** Dispatches a shader once for each launch, in order. All the launches must name the same options. */
export function run(shader: Shader, launches: Launch | Launch[]): void {
  const all = [launches].flat().filter(({ groups }) => groups > 0), gpu = backend();
  const tensors = [...Object.values(shader.reads), ...Object.values(shader.writes)];
  if (!gpu.isGpu && (shader.turns ?? 0) > SOFTWARE_TURNS) {
    throw new LexnormError("This batch is too large for a software adapter. Use a smaller one, or wasm.");
  }
  for (const { dataId } of tensors) gpu.uploadToGPU(dataId);
  if (!all[0]) return;
  const { pipeline, layout } = compiled.getOrInsertComputed(
    sourceOf(shader, all[0]),
    (code) => compile(code, shader),
  );
  const options = uploadOptions(all);
  const resources = [{ buffer: options, size: OPTIONS_BYTES }, ...tensors.map((x) => gpu.tensorToBinding(x))];
  const bindings = gpu.device.createBindGroup({
    layout,
    entries: resources.map((resource, binding) => ({ binding, resource })),
  });
  gpu.record(tensors, options, (pass) => {
    pass.setPipeline(pipeline);
    all.forEach(({ groups }, i) => {
      pass.setBindGroup(0, bindings, [i * OPTIONS_BYTES]);
      pass.dispatchWorkgroups(Math.min(groups, GROUPS_A_ROW), Math.ceil(groups / GROUPS_A_ROW));
    });
  });
}

/** Runs the statements in `code` once for each `i` below `size`. */
export function runForEach(size: number, shader: Shader, { wholes, reals }: Omit<Launch, "groups">): void {
  const code = `
    fn work(group: u32, thread: u32) {
      let i = group * THREADS + thread;
      if (i >= o.size) { return; }
      ${shader.code}
    }`;
  run({ ...shader, code }, { groups: Math.ceil(size / THREADS), wholes: { size, ...wholes }, reals });
}

/**
 * Declares `fn NAME(thread, lanes, value)`, which all the threads of a group call together. It combines the values
 * of those whose numbers are equal modulo `lanes`, a power of two, always in the same order.
 */
export function acrossThreads(name: string, combined: string): string {
  return `
    var<workgroup> ${name}Values: array<f32, THREADS>;
    fn ${name}(thread: u32, lanes: u32, value: f32) -> f32 {
      ${name}Values[thread] = value;
      workgroupBarrier();
      for (var stride = THREADS / 2; stride >= lanes; stride /= 2) {
        if (thread < stride) {
          let a = ${name}Values[thread];
          let b = ${name}Values[thread + stride];
          ${name}Values[thread] = ${combined};
        }
        workgroupBarrier();
      }
      return ${name}Values[thread % lanes];
    }`;
}

/** Repeats a piece of WGSL for each number below `count`. */
export function unrolled(count: number, piece: (i: number) => string, between = "\n"): string {
  return Array.from({ length: count }, (_, i) => piece(i)).join(between);
}
