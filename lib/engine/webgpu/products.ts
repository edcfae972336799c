/** Matrix products. One shader serves every transposition, and adds in a fixed order, as the stock one does not. */
import { type Override, type Product, productOf, type TensorInfo } from "../kernels/override.ts";
import { output, run, unrolled } from "./shader.ts";

/** Tiles of 64 x 128 were no faster on an NVIDIA H200, and tiles of 128 x 128 far slower. */
const TILE = 64, DEPTH = 16;

/** One operand's way to the workgroup's memory, a strip at a time. Neighbouring threads read neighbouring numbers. */
function operand(name: string, extent: string): string {
  return `
    var<workgroup> ${name}Strip: array<vec4f, ${DEPTH} * PITCH>;

    // Which step of the strip's depth a thread copies, and which four rows or columns.
    fn ${name}Share(x: u32, y: u32) -> vec2u {
      return select(vec2u(y, x), vec2u(x, y), o.${name}DepthStride == 1);
    }

    fn ${name}Read(matrix: u32, k: u32, first: u32) -> vec4f {
      let at = matrix * o.depth * o.${extent} + min(k, o.depth - 1) * o.${name}DepthStride +
        min(vec4u(0, 1, 2, 3) + first, vec4u(o.${extent} - 1)) * o.${name}Stride;
      return vec4f(${unrolled(4, (i) => `${name}[at[${i}]]`, ", ")});
    }`;
}

function multiplyAt(k: number): string {
  return `{
    let fromA = aStrip[${k} * PITCH + y];
    let fromB = bStrip[${k} * PITCH + x];
    ${unrolled(4, (i) => `sums${i} += fromA[${i}] * fromB;`)}
  }`;
}

// A group makes a tile of 64 x 64, and each of its 16 x 16 threads a block of 4 x 4. The next strips are on their way
// from memory while these are multiplied.
const CODE = `
  const PITCH = 17u;
  ${operand("a", "rows")}
  ${operand("b", "columns")}

  fn store(matrix: u32, row: u32, column: u32, value: f32) {
    if (row >= o.rows || column >= o.columns) { return; }
    var total = value;
    if (o.hasBias == 1) { total += bias[column]; }
    c[(matrix * o.rows + row) * o.columns + column] = total;
  }

  fn work(group: u32, thread: u32) {
    let left = group % o.across * ${TILE};
    let top = group / o.across % o.down * ${TILE};
    let matrix = group / o.across / o.down;
    let x = thread % 16;
    let y = thread / 16;
    let aOwn = aShare(x, y);
    let bOwn = bShare(x, y);
    ${unrolled(4, (i) => `var sums${i} = vec4f();`)}
    var aNext = aRead(matrix, aOwn.x, top + 4 * aOwn.y);
    var bNext = bRead(matrix, bOwn.x, left + 4 * bOwn.y);
    for (var base = 0u; base < o.depth; base += ${DEPTH}) {
      aStrip[aOwn.x * PITCH + aOwn.y] = select(vec4f(), aNext, base + aOwn.x < o.depth);
      bStrip[bOwn.x * PITCH + bOwn.y] = select(vec4f(), bNext, base + bOwn.x < o.depth);
      workgroupBarrier();
      aNext = aRead(matrix, base + ${DEPTH} + aOwn.x, top + 4 * aOwn.y);
      bNext = bRead(matrix, base + ${DEPTH} + bOwn.x, left + 4 * bOwn.y);
      ${unrolled(DEPTH, multiplyAt)}
      workgroupBarrier();
    }
    for (var j = 0u; j < 4; j++) {
      ${unrolled(4, (i) => `store(matrix, top + 4 * y + ${i}, left + 4 * x + j, sums${i}[j]);`)}
    }
  }`;

function multiply(
  a: TensorInfo,
  b: TensorInfo,
  product?: Product,
  bias?: TensorInfo,
): TensorInfo | undefined {
  if (!product) return undefined;
  const { batch, rows, depth, columns, transposeA, transposeB } = product, c = output(product.shape);
  const across = Math.ceil(columns / TILE), down = Math.ceil(rows / TILE);
  const strides = {
    aStride: transposeA ? 1 : depth,
    aDepthStride: transposeA ? rows : 1,
    bStride: transposeB ? depth : 1,
    bDepthStride: transposeB ? 1 : columns,
  };
  run({ code: CODE, reads: { a, b, bias: bias ?? b }, writes: { c }, turns: depth / DEPTH }, {
    groups: batch * across * down,
    wholes: { rows, depth, columns, across, down, hasBias: bias ? 1 : 0, ...strides },
  });
  return c;
}

export const PRODUCTS: Record<string, Override> = {
  BatchMatMul: ({ a, b }, options) => multiply(a, b, productOf(a, b, options)),
  LexnormAffine: ({ x, weights, bias }) => multiply(x, weights, productOf(x, weights), bias),
};
