/** Sends TensorFlow.js's calls of our kernels, and its matrix products, to the compiled code in `cpu/`. */
import { type Tensor, tf } from "../tf.ts";

/** The part of the addon's backend that runs an op by name. */
interface OpRunner {
  executeMultipleOutputs(name: string, attributes: [], inputs: Tensor[], outputs: number): Tensor[];
}

const BACKEND = "tensorflow";
const SCAN = ["x", "weights", "bias", "spans"], SCAN_GRADIENT = ["dy", "h", "saved", "weights", "spans"];
const UPDATE = ["weights", "gradient", "slots", "scale"];

/** For each kernel, the order in which the compiled code takes its inputs and options, and its count of outputs. */
const SIGNATURES: Record<string, [inputs: string[], options: string[], outputs: number]> = {
  LexnormAffine: [["x", "weights", "bias"], [], 1],
  LexnormSparseProduct: [["rows", "columns", "values", "matrix"], ["height"], 1],
  LexnormGruScan: [SCAN, [], 2],
  LexnormLstmScan: [SCAN, [], 2],
  LexnormGruScanGradient: [SCAN_GRADIENT, [], 3],
  LexnormLstmScanGradient: [SCAN_GRADIENT, [], 3],
  LexnormCrossEntropy: [["logits", "labels"], [], 2],
  LexnormCrossEntropyGradient: [["dy", "logits", "labels", "logSums"], [], 1],
  LexnormDropout: [["x"], ["rate", "seed"], 1],
  LexnormMomentumUpdate: [[...UPDATE, "velocity"], ["rate", "momentum"], 0],
  LexnormAdamUpdate: [[...UPDATE, "mean", "square"], ["rate", "beta1", "beta2", "epsilon"], 0],
};

function execute(name: string, inputs: Tensor[], options: unknown[], outputs: number): Tensor[] {
  const backend = tf.backend() as unknown as OpRunner;
  return tf.tidy(() =>
    backend.executeMultipleOutputs(name, [], [...inputs, tf.tensor1d(options.map(Number))], outputs)
  );
}

export function registerCpuKernels(library: string, threads: number): void {
  Deno.dlopen(library, { lexnorm_register: { parameters: ["i32"], result: "void" } }).symbols
    .lexnorm_register(threads);
  for (const [kernelName, [names, options, outputs]] of Object.entries(SIGNATURES)) {
    tf.registerKernel({
      kernelName,
      backendName: BACKEND,
      kernelFunc: ({ inputs, attrs }) =>
        execute(
          kernelName,
          names.map((name) => inputs[name] as Tensor),
          options.map((name) => attrs![name]),
          outputs,
        ),
    });
  }
  replaceMatMul();
}

/** Ours shares the threads of the other kernels, and gives the same sums with any number of them. */
function replaceMatMul(): void {
  const stock = tf.getKernel(tf.BatchMatMul, BACKEND);
  tf.unregisterKernel(tf.BatchMatMul, BACKEND);
  tf.registerKernel({
    ...stock,
    kernelFunc(call) {
      const { a, b } = call.inputs as { a: Tensor; b: Tensor }, { transposeA, transposeB } = call.attrs!;
      const batch = a.shape.slice(0, -2);
      const fits = a.shape.at(transposeA ? -2 : -1) === b.shape.at(transposeB ? -1 : -2) &&
        tf.util.arraysEqual(batch, b.shape.slice(0, -2));
      if (!fits || a.dtype !== "float32" || a.rank < 2 || b.rank < 2) return stock.kernelFunc(call);
      return tf.tidy(() => {
        const stacks = [a, b].map((x) => tf.reshape(x, [tf.util.sizeFromShape(batch), ...x.shape.slice(-2)]));
        const [product] = execute("LexnormMatMul", stacks, [transposeA, transposeB], 1);
        return tf.reshape(product!, [...batch, ...product!.shape.slice(1)]);
      });
    },
  });
}
