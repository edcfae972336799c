/**
 * The recurrence of ../kernels/scan.ts. Forward and backward, a step multiplies a vector of the step just done by a
 * matrix, and then applies the cell; one shader does both, for both directions.
 *
 * A group takes some documents and a tile of units. As many threads share each unit's product as there are documents,
 * and then each finishes one of them. Groups can't wait for one another, so there are two schedules. In a narrow layer a group takes all
 * the tiles, needs no other group, and runs many steps in one dispatch. A wide layer would leave most of a GPU idle
 * that way, so each tile has its own group, and each step its own dispatch.
 */
import { range } from "../../base/collections.ts";
import { type CellName, CELLS } from "../kernels/cells.ts";
import { type Override, runningAt, sizeOf, type TensorInfo, type Tensors } from "../kernels/override.ts";
import { ACTIVATIONS, CELL_CODE } from "./cells.ts";
import { type Launch, output, release, run, runForEach, THREADS, unrolled } from "./shader.ts";

const WIDEST_NARROW = 128;
/** Keeps a dispatch well within a driver's watchdog, and within a software adapter's limit on loops. */
const STEPS_A_DISPATCH = 128;
/** A thread reads this many rows of the weights with no loop between, so that it waits for memory once for them all. */
const ROWS_AT_ONCE = 16;

class Layer {
  readonly directions: number;
  readonly hidden: number;
  readonly gates: number;
  readonly saved: number;
  /** How many documents a group takes: a multiple of four, since they are worked on as vectors. */
  readonly documents: number;
  /** How many units a tile has, and how many groups share the tiles. */
  readonly units: number;
  readonly spread: number;

  constructor(cell: CellName, weights: TensorInfo) {
    [this.directions, this.hidden] = weights.shape as [number, number];
    ({ gates: this.gates, saved: this.saved } = CELLS[cell]);
    const isNarrow = this.hidden <= WIDEST_NARROW;
    this.documents = isNarrow ? 4 : 16;
    this.units = this.hidden <= 32 ? 32 : THREADS / this.documents;
    this.spread = isNarrow ? 1 : Math.ceil(this.hidden / this.units);
  }

  get threads(): number {
    return this.documents * this.units;
  }

  /** In forward order. Each covers `steps` steps from `first`, with only the documents that reach `first`. */
  launches(spans: Int32Array, tokens: number): Launch[] {
    const most = this.spread === 1 ? STEPS_A_DISPATCH : 1, longest = spans[1] ?? 0;
    return range(Math.ceil(longest / most)).map((i) => ({
      groups: Math.ceil(runningAt(spans, i * most) / this.documents) * this.directions * this.spread,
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

/** Statements that set each `productG`, for this thread's document and unit `j`. */
function productCode(layer: Layer, { depth, sums }: Pass): string {
  const quads = layer.documents / 4, isRagged = depth * layer.hidden % (ROWS_AT_ONCE * layer.documents) > 0;
  const forParts = (piece: (g: number, q: number) => string): string =>
    unrolled(sums, (g) => unrolled(quads, (q) => piece(g, q)));
  const fourElements = (q: number): string =>
    unrolled(4, (i) => `element(doneRows[${4 * q + i}], direction, base + thread)`, ", ");
  // Past the last row the staged numbers are zeros, so any row will do.
  const rowOf = (i: number): string =>
    isRagged ? `min(base + k + ${i} * DOCUMENTS, DEPTH - 1)` : `base + k + ${i} * DOCUMENTS`;
  const weightsOf = (i: number): string =>
    unrolled(sums, (g) => `let w${i}_${g} = weights[corner + (${rowOf(i)}) * ${sums} * H + ${g} * H];`);
  const multiply = (i: number): string =>
    `{
    ${unrolled(quads, (q) => `let v${q} = staged[${q} * THREADS + k + ${i} * DOCUMENTS];`)}
    ${forParts((g, q) => `part${g}_${q} += v${q} * w${i}_${g};`)}
  }`;
  const gather = (g: number): string => `
    ${unrolled(quads, (q) => `staged[${q} * THREADS + thread] = part${g}_${q};`)}
    workgroupBarrier();
    let product${g} = (${
    unrolled(layer.documents, (i) => `staged[slice / 4 * THREADS + ${i} * UNITS + lane]`, " + ")
  })[slice % 4];
    workgroupBarrier();`;
  return `
    let corner = direction * DEPTH * ${sums} * H + j;
    ${forParts((g, q) => `var part${g}_${q} = vec4f();`)}
    for (var base = 0u; base < DEPTH && took(time, longest); base += THREADS) {
      ${unrolled(quads, (q) => `staged[${q} * THREADS + thread] = vec4f(${fourElements(q)});`)}
      workgroupBarrier();
      for (var k = slice; k < min(THREADS, DEPTH - base); k += ${ROWS_AT_ONCE} * DOCUMENTS) {
        ${unrolled(ROWS_AT_ONCE, weightsOf)}
        ${unrolled(ROWS_AT_ONCE, multiply)}
      }
      workgroupBarrier();
    }
    ${unrolled(sums, gather)}`;
}

function codeOf(layer: Layer, pass: Pass): string {
  const { sense, depth, vector, finish } = pass;
  return `
    const H = ${layer.hidden}u; const D = ${layer.directions}u; const G = ${layer.gates}u; const S = ${layer.saved}u;
    const DOCUMENTS = ${layer.documents}u; const UNITS = ${layer.units}u; const SPREAD = ${layer.spread}u;
    const DEPTH = ${depth} * H;
    var<workgroup> staged: array<vec4f, DOCUMENTS / 4 * THREADS>;
    ${ACTIVATIONS}

    // Whether a document of this length is in this step, and was in the one just done.
    fn took(time: i32, length: i32) -> bool {
      let done = time - (${sense});
      return done >= 0 && max(done, time) < length;
    }

    fn lengthOf(document: u32) -> i32 {
      return select(0, spans[2 * min(document, o.documents - 1) + 1], document < o.documents);
    }

    fn rowOf(document: u32, direction: u32, time: i32) -> i32 {
      return spans[2 * min(document, o.documents - 1)] + select(lengthOf(document) - 1 - time, time, direction == 0);
    }

    // The token of the step just done, or -1.
    fn doneRow(document: u32, direction: u32, time: i32) -> i32 {
      return select(-1, rowOf(document, direction, time - (${sense})), took(time, lengthOf(document)));
    }

    // It reads a number even where there is none, since reads with no branch between them overlap.
    fn element(token: i32, direction: u32, place: u32) -> f32 {
      let row = u32(max(token, 0));
      let k = min(place, DEPTH - 1);
      return select(0.0, ${vector}, token >= 0 && place < DEPTH);
    }

    fn work(group: u32, thread: u32) {
      let direction = group / SPREAD % D;
      let firstDocument = group / SPREAD / D * DOCUMENTS;
      let longest = lengthOf(firstDocument);
      let lane = thread % UNITS;
      let slice = thread / UNITS;
      let document = firstDocument + slice;
      for (var turn = 0u; turn < o.steps; turn++) {
        let time = i32(o.first + ${sense === 1 ? "turn" : "o.steps - 1 - turn"});
        if (time >= longest) { continue; }
        let doneRows = array(${
    unrolled(layer.documents, (i) => `doneRow(firstDocument + ${i}, direction, time)`, ", ")
  });
        for (var tile = group % SPREAD; tile * UNITS < H; tile += SPREAD) {
          let j = min(tile * UNITS + lane, H - 1);
          ${productCode(layer, pass)}
          if (time < lengthOf(document) && tile * UNITS + lane < H) {
            let row = u32(rowOf(document, direction, time));
            let byToken = row * D + direction;
            let byDirection = direction * o.tokens + row;
            var last = 0.0;
            var lastMemory = 0.0;
            if (time > 0) {
              let before = u32(rowOf(document, direction, time - 1));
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
    run({ code, reads, writes: { h, saved }, threads: layer.threads }, layer.launches(spans, tokens));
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
      let place = (document * D + direction) * H + j;
      let carried = select(0.0, carries[place], took(time, lengthOf(document)));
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
      { code, reads: { ...inputs, weights }, writes, threads: layer.threads },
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
