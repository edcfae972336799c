import type { GradConfig, NamedAttrMap, NamedTensorMap } from "@tensorflow/tfjs-core";
import { type Tensor, tf } from "../tf.ts";

/**
 * Defines a fused operation. `portable` says what it computes, in stock ops, and runs wherever the backend has
 * registered no kernel of this name. The name of a kernel is `Lexnorm` followed by `name`.
 */
export function defineKernel<Inputs extends NamedTensorMap, Options = Record<string, never>>(
  name: string,
  portable: (inputs: Inputs, options: Options) => Tensor[],
  gradient?: Omit<GradConfig, "kernelName">,
): (inputs: Inputs, options: Options) => Tensor[] {
  const kernelName = `Lexnorm${name}`;
  return (inputs, options) => {
    const backendName = tf.getBackend();
    if (!tf.getKernel(kernelName, backendName)) {
      tf.registerKernel({
        kernelName,
        backendName,
        kernelFunc: (call) => tf.tidy(() => portable(call.inputs as Inputs, call.attrs as Options)),
      });
    }
    if (gradient && !tf.getGradient(kernelName)) tf.registerGradient({ kernelName, ...gradient });
    return [tf.engine().runKernel<Tensor[]>(kernelName, inputs, options as NamedAttrMap)].flat();
  };
}

/** Compiled kernels trust the shapes that they are given, so each operation checks its own first. */
export function expectShape(name: string, tensor: Tensor, shape: number[]): void {
  if (!tf.util.arraysEqual(tensor.shape, shape)) {
    throw new Error(`Expected ${name} of shape [${shape.join(", ")}], not [${tensor.shape.join(", ")}].`);
  }
}
