/** Matrix products. One shader serves every transposition, and adds in a fixed order, as the stock one does not. */
import { type Override, type Product, productOf, type TensorInfo } from "../kernels/override.ts";
import { output, run, unrolled } from "./shader.ts";

const TILE = 64, DEPTH = 16;

/** Copies a strip of one operand to the workgroup's memory. Neighbouring threads read neighbouring numbers. */
function stage(name: string, first: string, extent: string): string {
  return `{
    let alongDepth = o.${name}DepthStride == 1;
    let k = select(y, x, alongDepth);
    let quad = select(x, y, alongDepth);
    let at = matrix * o.depth * o.${extent} + min(base + k, o.depth - 1) * o.${name}DepthStride +
      min(vec4u(0, 1, 2, 3) + ${first} + 4 * quad, vec4u(o.${extent} - 1)) * o.${name}Stride;
    let values = vec4f(${unrolled(4, (i) => `${name}[at[${i}]]`, ", ")});
    ${name}Strip[k * PITCH + quad] = select(vec4f(), values, base + k < o.depth);
  }`;
}

// A group makes a tile of 64 x 64, and each of its 16 x 16 threads a block of 4 x 4.
const CODE = `
  const PITCH = 17u;
  var<workgroup> aStrip: array<vec4f, ${DEPTH} * PITCH>;
  var<workgroup> bStrip: array<vec4f, ${DEPTH} * PITCH>;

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
    ${unrolled(4, (i) => `var sums${i} = vec4f();`)}
    for (var base = 0u; base < o.depth; base += ${DEPTH}) {
      ${stage("a", "top", "rows")}
      ${stage("b", "left", "columns")}
      workgroupBarrier();
      for (var k = 0u; k < ${DEPTH}; k++) {
        let fromA = aStrip[k * PITCH + y];
        let fromB = bStrip[k * PITCH + x];
        ${unrolled(4, (i) => `sums${i} += fromA[${i}] * fromB;`)}
      }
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
  run({ code: CODE, reads: { a, b, bias: bias ?? b }, writes: { c }, turns: depth * (1 + 2 / DEPTH) }, {
    groups: batch * across * down,
    wholes: { rows, depth, columns, across, down, hasBias: bias ? 1 : 0, ...strides },
  });
  return c;
}

export const PRODUCTS: Record<string, Override> = {
  BatchMatMul: ({ a, b }, options) => multiply(a, b, productOf(a, b, options)),
  LexnormAffine: ({ x, weights, bias }) => multiply(x, weights, productOf(x, weights), bias),
};
