/** Run by backends_test.ts, since a process runs one backend: `backend_probe.ts BACKEND FOLDER` prints a report. */
import { join } from "node:path";
import { range } from "../../lib/base/collections.ts";
import { LexnormError, messageOf } from "../../lib/base/errors.ts";
import { useBackend } from "../../lib/engine/backend.ts";
import { tf } from "../../lib/engine/tf.ts";
import { loadModel } from "../../lib/models/model.ts";
import { Optimiser } from "../../lib/nn/optimiser.ts";
import { exercise, otherCurves, tagger, trainQuickly, verdictsOf } from "./exercises.ts";

const [name, folder] = Deno.args as [string, string];
// Or an embedding pre-trained here would be found by the other backend.
Deno.env.set("LEXNORM_CACHE", join(folder, name));

/** Counts calls of WebGPU itself, so that nothing the backend does can go unnoticed. */
function counter<T>(prototype: T, method: keyof T) {
  const original = prototype[method] as (...args: unknown[]) => unknown;
  let calls = 0;
  prototype[method] = function (this: T, ...args: unknown[]) {
    calls++;
    return original.apply(this, args);
  } as T[keyof T];
  return () => [calls, calls = 0][0]!;
}

async function deviceUse() {
  const dispatches = counter(GPUComputePassEncoder.prototype, "dispatchWorkgroups");
  const readBacks = counter(GPUBuffer.prototype, "mapAsync"),
    buffers = counter(GPUDevice.prototype, "createBuffer");
  const stepper = (hidden: number, clip = 0) => {
    const { parameters, loss } = tagger({ hidden, layers: 2 });
    const optimiser = new Optimiser([parameters], { optimiser: "sgd", momentum: 0.9, clip });
    return (lengths: number[]) => optimiser.minimise(() => loss(lengths), 0.1, 0);
  };
  const count = (step: ReturnType<typeof stepper>, lengths: number[]) => {
    step(lengths).dispose();
    return { dispatches: dispatches(), readBacks: readBacks() };
  };
  const narrow = stepper(32), wide = stepper(131);
  const counts = {
    narrow: [count(narrow, [3, 2]), count(narrow, [40, 2])],
    clipped: count(stepper(32, 1), [3, 2]),
    wide: [count(wide, [3, 2]), count(wide, [5, 2])],
  };
  const created = [];
  for (const round of range(2)) {
    for (const i of range(4)) await narrow([32 + 2 * i + round]).data();
    created.push(buffers());
  }
  return { ...counts, createdForNewSizes: created[1] };
}

async function failureOf(work: () => unknown) {
  try {
    return `no error: ${await work()}`;
  } catch (error) {
    return error instanceof LexnormError ? messageOf(error) : `unclear: ${error}`;
  }
}

/** The last fault that it makes leaves the device unusable. */
async function faults() {
  const sum = () => tf.add(tf.tensor1d([1, 2]), 1);
  const tooLarge = await failureOf(() => tf.matMul(tf.zeros([200_000, 1]), tf.zeros([1, 200_000])));
  const afterwards = [...await sum().data()];
  if (name === "wasm") return { tooLarge, afterwards };
  const readAtOnce = await failureOf(() => sum().dataSync());
  const { device } = tf.backend() as unknown as { device: GPUDevice };
  const { Faults } = await import("../../lib/engine/webgpu/faults.ts");

  const spare = await (await navigator.gpu.requestAdapter())!.requestDevice(), watch = new Faults(spare);
  const staging = spare.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ });
  spare.destroy();
  const lost = await failureOf(() => watch.vouchFor(staging.mapAsync(GPUMapMode.READ)));

  device.createBuffer({ size: device.limits.maxBufferSize! + 4, usage: GPUBufferUsage.STORAGE });
  const refused = [await failureOf(() => sum().data()), await failureOf(() => sum().data())];
  return { tooLarge, afterwards, readAtOnce, lost, refused };
}

const backend = await useBackend(name), numbers = await exercise();
using theirs = await loadModel(join(folder, "native.model"));
using own = await trainQuickly();
await own.save(join(folder, `${name}.model`));
console.log(JSON.stringify({
  backend,
  numbers,
  curve: own.info.curve,
  otherCurves: await otherCurves(),
  verdicts: { own: await verdictsOf(own), theirs: await verdictsOf(theirs) },
  use: name === "webgpu" && await deviceUse(),
  faults: await faults(),
}));
