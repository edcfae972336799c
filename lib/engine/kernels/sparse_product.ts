import { type Tensor1D, type Tensor2D, tf } from "../tf.ts";
import { defineKernel, expectShape } from "./kernel.ts";

type Inputs = { rows: Tensor1D; columns: Tensor1D; values: Tensor1D; matrix: Tensor2D };

/** The numbers of a matrix that are not 0, each with its row and column. No place occurs twice. */
export interface SparseEntries {
  shape: [rows: number, columns: number];
  rows: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

function scatter({ rows, columns, values }: Omit<Inputs, "matrix">, shape: [number, number]): Tensor2D {
  return values.size === 0 ? tf.zeros(shape) : tf.scatterND(tf.stack([rows, columns], 1), values, shape);
}

const kernel = defineKernel<Inputs, { height: number }>(
  "SparseProduct",
  (inputs, { height }) => [tf.matMul(scatter(inputs, [height, inputs.matrix.shape[0]]), inputs.matrix)],
  {
    inputsToSave: ["rows", "columns", "values", "matrix"],
    gradFunc: (dy, [rows, columns, values, matrix]) => ({
      matrix: (): Tensor2D => {
        const transposed = { rows: columns, columns: rows, values, matrix: dy } as Inputs;
        return kernel(transposed, { height: matrix!.shape[0]! })[0] as Tensor2D;
      },
    }),
  },
);

function tensorsOf({ rows, columns, values }: SparseEntries): Omit<Inputs, "matrix"> {
  return {
    rows: tf.tensor1d(rows, "int32"),
    columns: tf.tensor1d(columns, "int32"),
    values: tf.tensor1d(values),
  };
}

export function denseMatrix(sparse: SparseEntries): Tensor2D {
  return scatter(tensorsOf(sparse), sparse.shape);
}

/** `sparse · matrix`, which has a gradient by `matrix`. */
export function sparseProduct(sparse: SparseEntries, matrix: Tensor2D): Tensor2D {
  expectShape("matrix", matrix, [sparse.shape[1], matrix.shape[1]]);
  return kernel({ ...tensorsOf(sparse), matrix }, { height: sparse.shape[0] })[0] as Tensor2D;
}
