/**
 * The recurrence of ../kernels/scan.ts. Forward and backward, a step multiplies a vector of the step just done by a
 * matrix, and then applies the cell; one shader does both, for both directions.
 *
 * A group takes four documents and a tile of units. Four threads share each unit's product, and then each finishes
 * one document. Groups can't wait for one another, so there are two schedules. In a narrow layer a group takes all
 * the tiles, needs no other group, and runs many steps in one dispatch. A wide layer would leave most of a GPU idle
 * that way, so each tile has its own group, and each step its own dispatch.
 */
import { range } from "../../base/collections.ts";
import { type CellName, CELLS } from "../kernels/cells.ts";
import { type Override, runningAt, sizeOf, type TensorInfo, type Tensors } from "../kernels/override.ts";
import { ACTIVATIONS, CELL_CODE } from "./cells.ts";
import { type Launch, output, release, run, runForEach, unrolled } from "./shader.ts";

const WIDEST_NARROW = 128;
/** Keeps a dispatch well within a driver's watchdog, and within a software adapter's limit on loops. */
const STEPS_A_DISPATCH = 128;

class Layer {
  readonly directions: number;
  readonly hidden: number;
  readonly gates: number;
  readonly saved: number;
  /** How many units a tile has, and how many groups share the tiles. */
  readonly units: number;
  readonly spread: number;

  constructor(cell: CellName, weights: TensorInfo) {
    [this.directions, this.hidden] = weights.shape as [number, number];
    ({ gates: this.gates, saved: this.saved } = CELLS[cell]);
    this.units = this.hidden <= 32 ? 32 : 64;
    this.spread = this.hidden <= WIDEST_NARROW ? 1 : Math.ceil(this.hidden / this.units);
  }

  /** In forward order. Each covers `steps` steps from `first`, with only the documents that reach `first`. */
  launches(spans: Int32Array, tokens: number): Launch[] {
    const most = this.spread === 1 ? STEPS_A_DISPATCH : 1, longest = spans[1] ?? 0;
    return range(Math.ceil(longest / most)).map((i) => ({
      groups: Math.ceil(runningAt(spans, i * most) / 4) * this.directions * this.spread,
      wholes: {
        first: i * most,
        steps: Math.min(most, longest - i * most),
        tokens,
        documents: spans.length / 2,
      },
    }));
  }
}

/** What tells the forward pass from the backward one. */
interface Pass {
  /** 1 forward and -1 backward. */
  sense: 1 | -1;
  /** The matrix is [depth · H, sums · H]. */
  depth: number;
  sums: number;
  /** Element `k` of the vector of token `row`. */
  vector: string;
  /** Statements that finish unit `j` of a token, given `product0` and so on. */
  finish: string;
}

function codeOf(layer: Layer, { sense, depth, sums, vector, finish }: Pass): string {
  return `
    const H = ${layer.hidden}u; const D = ${layer.directions}u; const G = ${layer.gates}u; const S = ${layer.saved}u;
    const UNITS = ${layer.units}u; const SPREAD = ${layer.spread}u; const DEPTH = ${depth} * H;
    var<workgroup> staged: array<vec4f, THREADS>;
    ${ACTIVATIONS}

    fn element(row: u32, direction: u32, k: u32, exists: bool) -> f32 {
      if (exists && k < DEPTH) { return ${vector}; }
      return 0.0;
    }

    fn spanPart(documents: vec4u, part: u32) -> vec4i {
      let at = 2 * min(documents, vec4u(o.documents - 1)) + part;
      return select(vec4i(), vec4i(${
    unrolled(4, (i) => `spans[at[${i}]]`, ", ")
  }), documents < vec4u(o.documents));
    }

    fn work(group: u32, thread: u32) {
      let direction = group / SPREAD % D;
      let documents = group / SPREAD / D * 4 + vec4u(0, 1, 2, 3);
      let starts = spanPart(documents, 0);
      let lengths = spanPart(documents, 1);
      let onward = 1 - 2 * i32(direction);
      let lane = thread % UNITS;
      let slice = thread / UNITS;
      for (var turn = 0u; turn < o.steps; turn++) {
        let time = i32(o.first + ${sense === 1 ? "turn" : "o.steps - 1 - turn"});
        if (time >= lengths.x) { continue; }
        let rows = starts + select(lengths - 1 - time, vec4i(time), direction == 0);
        // The step just done, and which of the documents took part in it.
        let doneRows = vec4u(rows - (${sense}) * onward);
        let done = vec4i(time - (${sense}));
        let took = (done >= vec4i()) & (max(done, vec4i(time)) < lengths);
        for (var tile = group % SPREAD; tile * UNITS < H; tile += SPREAD) {
          let j = min(tile * UNITS + lane, H - 1);
          ${unrolled(sums, (g) => `var part${g} = vec4f();`)}
          for (var base = 0u; base < DEPTH && took.x; base += THREADS) {
            staged[thread] = vec4f(${
    unrolled(4, (i) => `element(doneRows[${i}], direction, base + thread, took[${i}])`, ", ")
  });
            workgroupBarrier();
            for (var k = slice; k < min(THREADS, DEPTH - base); k += 4) {
              let at = (direction * DEPTH + base + k) * ${sums} * H + j;
              let values = staged[k];
              ${unrolled(sums, (g) => `part${g} += values * weights[at + ${g} * H];`)}
            }
            workgroupBarrier();
          }
          ${unrolled(sums, gatherParts)}
          if (time < lengths[slice] && tile * UNITS + lane < H) {
            let byToken = u32(rows[slice]) * D + direction;
            let byDirection = direction * o.tokens + u32(rows[slice]);
            var last = 0.0;
            var lastMemory = 0.0;
            if (time > 0) {
              let before = u32(rows[slice] - onward);
              last = h[(before * D + direction) * H + j];
              lastMemory = saved[((direction * o.tokens + before) * S + S - 1) * H + j];
            }
            ${finish}
          }
        }
        storageBarrier();
      }
    }`;
}

/** Adds up four threads' parts of sum `g`, for the document that this thread finishes. */
function gatherParts(g: number): string {
  return `
    staged[thread] = part${g};
    workgroupBarrier();
    let product${g} = (${unrolled(4, (i) => `staged[lane + ${i} * UNITS]`, " + ")})[slice];
    workgroupBarrier();`;
}

function forward(cell: CellName): Override {
  return (reads: Tensors<"x" | "weights" | "bias" | "spans">, { spans }: { spans: Int32Array }) => {
    const layer = new Layer(cell, reads.weights), { directions, hidden, gates } = layer;
    const tokens = reads.x.shape[0]!;
    const finish = `
      ${unrolled(gates, (g) => `let x${g} = x[(byToken * G + ${g}) * H + j];`)}
      ${unrolled(gates, (g) => `let u${g} = product${g} + bias[(direction * G + ${g}) * H + j];`)}
      ${CELL_CODE[cell].forward}
      ${unrolled(layer.saved, (s) => `saved[(byDirection * S + ${s}) * H + j] = s${s};`)}
      h[byToken * H + j] = state;`;
    const vector = "h[(row * D + direction) * H + k]";
    const code = codeOf(layer, { sense: 1, depth: 1, sums: gates, vector, finish });
    const h = output([tokens, directions * hidden]),
      saved = output([directions, tokens, layer.saved * hidden]);
    run({ code, reads, writes: { h, saved }, threads: 4 * layer.units }, layer.launches(spans, tokens));
    return [h, saved];
  };
}

/** With the weights transposed, neighbouring threads read neighbouring numbers in the backward pass too. */
function transposed(x: TensorInfo): TensorInfo {
  const [stack, rows, columns] = x.shape as [number, number, number], y = output([stack, columns, rows]);
  const code = `
    let column = i / o.rows;
    y[i] = x[(column / o.columns * o.rows + i % o.rows) * o.columns + column % o.columns];`;
  runForEach(sizeOf(x), { code, reads: { x }, writes: { y } }, { wholes: { rows, columns } });
  return y;
}

function backward(cell: CellName): Override {
  return (inputs: Tensors<"dy" | "h" | "saved" | "weights" | "spans">, options: { spans: Int32Array }) => {
    const layer = new Layer(cell, inputs.weights), { directions, hidden, gates } = layer;
    const tokens = inputs.h.shape[0]!;
    const finish = `
      ${unrolled(layer.saved, (s) => `let s${s} = saved[(byDirection * S + ${s}) * H + j];`)}
      let dh = dy[byToken * H + j] + product0;
      let place = (documents[slice] * D + direction) * H + j;
      let carried = select(0.0, carries[place], took[slice]);
      ${CELL_CODE[cell].backward}
      ${unrolled(gates, (g) => `dx[(byToken * G + ${g}) * H + j] = dx${g};`)}
      ${unrolled(gates, (g) => `du[(byDirection * G + ${g}) * H + j] = du${g};`)}
      carries[place] = carry;
      previous[byDirection * H + j] = last;`;
    const vector = "du[(direction * o.tokens + row) * DEPTH + k]";
    const code = codeOf(layer, { sense: -1, depth: gates, sums: 1, vector, finish });
    const weights = transposed(inputs.weights);
    const writes = {
      dx: output([tokens, directions * gates * hidden]),
      du: output([directions, tokens, gates * hidden]),
      previous: output([directions, tokens, hidden]),
      carries: output([options.spans.length / 2, directions, hidden]),
    };
    run(
      { code, reads: { ...inputs, weights }, writes, threads: 4 * layer.units },
      layer.launches(options.spans, tokens).reverse(),
    );
    release(weights, writes.carries);
    return [writes.dx, writes.du, writes.previous];
  };
}

export const SCANS: Record<string, Override> = {
  LexnormGruScan: forward("gru"),
  LexnormLstmScan: forward("lstm"),
  LexnormGruScanGradient: backward("gru"),
  LexnormLstmScanGradient: backward("lstm"),
};
