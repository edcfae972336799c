/** Matrix products. The stock kernel is fast only for one pair of untransposed matrices, which no gradient is. */
import {
  type Override,
  type Product,
  productOf,
  type TensorInfo,
  type Tensors,
} from "../kernels/override.ts";
import { floatsOf, heap, idsOf, output, placeOf, reserve } from "./heap.ts";
import { COLUMNS, ROWS, simd } from "./simd.ts";

/** A block of the right-hand matrix this large stays in a core's second cache. */
const BLOCK_DEPTH = 256, BLOCK_COLUMNS = 512;

/** An operand, as lines along the depth: the rows of a left-hand matrix, or the columns of a right-hand one. */
export interface Lines {
  place: number;
  lineStride: number;
  depthStride: number;
}

/** Interleaves `width` lines, a multiple of 4, from line `first` on. Past the last of `count`, it repeats that. */
function interleave(
  from: Lines,
  first: number,
  count: number,
  depth: number,
  to: number,
  width: number,
): void {
  const floats = heap(), { place, lineStride, depthStride } = from, last = count - 1;
  for (let i = 0; i < width; i += 4) {
    const a = place + Math.min(first + i, last) * lineStride,
      b = place + Math.min(first + i + 1, last) * lineStride;
    const c = place + Math.min(first + i + 2, last) * lineStride,
      d = place + Math.min(first + i + 3, last) * lineStride;
    for (let k = 0, along = 0, at = to + i; k < depth; k++, along += depthStride, at += width) {
      floats[at] = floats[a + along]!;
      floats[at + 1] = floats[b + along]!;
      floats[at + 2] = floats[c + along]!;
      floats[at + 3] = floats[d + along]!;
    }
  }
}

/** A right-hand matrix, laid out in the order in which the inner loop reads it, to be used many times. */
export class Panels implements Disposable {
  readonly #memory: ReturnType<typeof reserve>;
  /** Where a tile at the result's edge, a strip of the left-hand matrix, and the panels lie. */
  readonly #edge: number;
  readonly #strip: number;
  readonly #panels: number;

  constructor(b: Lines, private readonly depth: number, private readonly columns: number) {
    this.#memory = reserve(ROWS * COLUMNS + depth * (ROWS + columns + COLUMNS) + 4);
    this.#edge = Math.ceil(this.#memory.place / 4) * 4;
    this.#strip = this.#edge + ROWS * COLUMNS;
    this.#panels = this.#strip + ROWS * depth;
    for (let j = 0; j < columns; j += COLUMNS) {
      interleave(b, j, columns, depth, this.#panels + j * depth, COLUMNS);
    }
  }

  /** Adds `a` times this matrix to the one at `c`. */
  multiply(a: Lines, rows: number, c: number, stride: number): void {
    const { depth, columns } = this, { tile } = simd, floats = heap(), strip = this.#strip, edge = this.#edge;
    for (let i = 0; i < rows; i += ROWS) {
      interleave(a, i, rows, depth, strip, ROWS);
      for (let j = 0; j < columns; j += COLUMNS) {
        const panel = this.#panels + j * depth, corner = c + i * stride + j;
        if (i + ROWS <= rows && j + COLUMNS <= columns) {
          tile(strip, panel, depth, corner, stride);
          continue;
        }
        floats.fill(0, edge, edge + ROWS * COLUMNS);
        tile(strip, panel, depth, edge, COLUMNS);
        for (let y = 0; y < Math.min(ROWS, rows - i); y++) {
          for (let x = 0; x < Math.min(COLUMNS, columns - j); x++) {
            floats[corner + y * stride + x]! += floats[edge + y * COLUMNS + x]!;
          }
        }
      }
    }
  }

  [Symbol.dispose](): void {
    this.#memory[Symbol.dispose]();
  }
}

function linesOf(place: number, lines: number, depth: number, areRows: boolean): Lines {
  return { place, lineStride: areRows ? depth : 1, depthStride: areRows ? 1 : lines };
}

function from(lines: Lines, line: number, depth: number): Lines {
  return { ...lines, place: lines.place + line * lines.lineStride + depth * lines.depthStride };
}

function multiply(
  a: TensorInfo,
  b: TensorInfo,
  product?: Product,
  bias?: TensorInfo,
): TensorInfo | undefined {
  if (!product) return undefined;
  const { batch, rows, depth, columns, transposeA, transposeB } = product, c = output(product.shape);
  const sums = floatsOf(c), start = bias ? floatsOf(bias) : new Float32Array(columns);
  for (let at = 0; at < sums.length; at += columns) sums.set(start, at);
  for (let n = 0; n < batch; n++) {
    const left = linesOf(placeOf(a) + n * rows * depth, rows, depth, !transposeA);
    const right = linesOf(placeOf(b) + n * depth * columns, columns, depth, transposeB);
    for (let k = 0; k < depth; k += BLOCK_DEPTH) {
      for (let j = 0; j < columns; j += BLOCK_COLUMNS) {
        using block = new Panels(
          from(right, j, k),
          Math.min(BLOCK_DEPTH, depth - k),
          Math.min(BLOCK_COLUMNS, columns - j),
        );
        block.multiply(from(left, 0, k), rows, placeOf(c) + n * rows * columns + j, columns);
      }
    }
  }
  return c;
}

function sparseProduct(
  inputs: Tensors<"rows" | "columns" | "values" | "matrix">,
  { height }: { height: number },
): TensorInfo {
  const width = inputs.matrix.shape[1]!, c = output([height, width]), sums = floatsOf(c).fill(0);
  const rows = idsOf(inputs.rows), columns = idsOf(inputs.columns), matrix = floatsOf(inputs.matrix);
  floatsOf(inputs.values).forEach((value, i) => {
    const to = rows[i]! * width, first = columns[i]! * width;
    for (let j = 0; j < width; j++) sums[to + j]! += value * matrix[first + j]!;
  });
  return c;
}

export const PRODUCTS: Record<string, Override> = {
  BatchMatMul: ({ a, b }, options) => multiply(a, b, productOf(a, b, options)),
  LexnormAffine: ({ x, weights, bias }) => multiply(x, weights, productOf(x, weights), bias),
  LexnormSparseProduct: sparseProduct,
};
