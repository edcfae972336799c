/** The two inner loops that JavaScript can't run fast, in WebAssembly's text format. Places count floats. */
import { range } from "../../base/collections.ts";
import { memory } from "./heap.ts";

/** The size of a tile of a product: its sums and operands just fit sixteen vector registers. */
export const ROWS = 4, COLUMNS = 8;

interface Simd {
  /** Adds `a` [depth, ROWS], transposed, times `b` [depth, COLUMNS] to the tile at `c`. `depth` is at least 1. */
  tile(a: number, b: number, depth: number, c: number, cStride: number): void;
  /** Replaces `count` numbers by their exponentials. NaN stays NaN. */
  exp(x: number, count: number): void;
}

const get = (name: string): string => `(local.get $${name})`;
const all = (value: number): string => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;
const advance = (name: string, by: string): string => `(local.set $${name} (i32.add ${get(name)} ${by}))`;
const toBytes = (...names: string[]): string =>
  names.map((name) => `(local.set $${name} (i32.shl ${get(name)} (i32.const 2)))`).join("");
const countDown = (name: string, by: number): string =>
  `(br_if $next (local.tee $${name} (i32.sub ${get(name)} (i32.const ${by}))))`;
const multiplyAdd = (a: string, b: string, c: string): string => `(f32x4.relaxed_madd ${a} ${b} ${c})`;
const eachRow = (code: (i: number) => string): string => range(ROWS).map(code).join("\n");
const eachVector = (code: (j: number) => string): string => range(COLUMNS / 4).map(code).join("\n");

const TILE = `
  (func (export "tile") (param $a i32) (param $b i32) (param $depth i32) (param $c i32) (param $stride i32)
    (local $x v128) ${
  eachVector((j) => `(local $b${j} v128) ${eachRow((i) => `(local $sum${i}.${j} v128)`)}`)
}
    ${toBytes("a", "b", "c", "stride")}
    (loop $next
      ${eachVector((j) => `(local.set $b${j} (v128.load offset=${16 * j} ${get("b")}))`)}
      ${
  eachRow((i) =>
    `(local.set $x (v128.load32_splat offset=${4 * i} ${get("a")}))` +
    eachVector((j) => `(local.set $sum${i}.${j} ${multiplyAdd(get("x"), get(`b${j}`), get(`sum${i}.${j}`))})`)
  )
}
      ${advance("a", `(i32.const ${4 * ROWS})`)}
      ${advance("b", `(i32.const ${4 * COLUMNS})`)}
      ${countDown("depth", 1)})
    ${
  eachRow((i) =>
    eachVector((j) => {
      const place = `offset=${16 * j} ${get("c")}`;
      return `(v128.store ${place} (f32x4.add (v128.load ${place}) ${get(`sum${i}.${j}`)}))`;
    }) + advance("c", get("stride"))
  )
})`;

/** Taylor's series for e to the r, by Horner's rule. */
const SERIES = [720, 120, 24, 6, 2, 1, 1].reduce(
  (inner, factorial) => multiplyAdd(inner, get("r"), all(1 / factorial)),
  all(1 / 5040),
);

// e^x = 2^n · e^r, where n is the whole number nearest to x / ln 2. The method is that of native/cpu/activations.h.
const exponential = (load: string, store: string, floats: number): string => `
  (block $done (loop $next
    (br_if $done (i32.lt_u ${get("count")} (i32.const ${floats})))
    (local.set $r (f32x4.pmin (f32x4.pmax (${load} ${get("x")}) ${all(-87)}) ${all(87)}))
    (local.set $n (f32x4.nearest (f32x4.mul ${get("r")} ${all(Math.LOG2E)})))
    (local.set $r ${
  multiplyAdd(get("n"), all(2.12194440e-4), multiplyAdd(get("n"), all(-0.693359375), get("r")))
})
    (${store} ${get("x")}
      (f32x4.mul ${SERIES} (i32x4.shl (f32x4.add ${get("n")} ${all(1.5 * 2 ** 23 + 127)}) (i32.const 23))))
    ${advance("x", `(i32.const ${4 * floats})`)}
    ${countDown("count", floats)}))`;

const EXP = `
  (func (export "exp") (param $x i32) (param $count i32) (local $r v128) (local $n v128)
    ${toBytes("x")}
    ${exponential("v128.load", "v128.store", 4)}
    ${exponential("v128.load32_splat", "v128.store32_lane 0", 1)})`;

/** Set by `compileSimd`. */
export let simd: Simd;

export async function compileSimd(): Promise<void> {
  const wabt = await (await import("wabt")).default();
  const text = `(module (import "tfjs" "memory" (memory 1)) ${TILE} ${EXP})`;
  const { buffer } = wabt.parseWat("simd.wat", text, { relaxed_simd: true }).toBinary({});
  const { instance } = await WebAssembly.instantiate(buffer.slice(), { tfjs: { memory: memory() } });
  simd = instance.exports as unknown as Simd;
}
