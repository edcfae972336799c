/** Sums, each in a fixed order: the stock kernels use atomics, with which no two trainings would agree. */
import { sum } from "../../base/collections.ts";
import { type Override, type Reduction, reductionOf, sizeOf, type TensorInfo } from "../kernels/override.ts";
import { acrossThreads, backend, output, release, run, runForEach, THREADS } from "./shader.ts";

/** A longer sum is divided among groups, and their results are summed in turn. */
const TERMS_A_THREAD = 512;

// A group sums one part of the middle axis for `lanes` neighbouring columns.
const SUM = `
  ${acrossThreads("total", "a + b")}
  fn work(group: u32, thread: u32) {
    let column = group % o.across * o.lanes + thread % o.lanes;
    let part = group / o.across % o.parts;
    let outer = group / o.across / o.parts;
    var own = 0.0;
    if (column < o.inner) {
      for (var i = part * o.share + thread / o.lanes; i < min(o.length, (part + 1) * o.share); i += THREADS / o.lanes) {
        let term = x[(outer * o.length + i) * o.inner + column];
        own += select(term, term * term, o.squares == 1);
      }
    }
    let all = total(thread, o.lanes, own);
    if (thread < o.lanes && column < o.inner) { sums[o.offset + group / o.across * o.inner + column] = all; }
  }`;

type Extent = Omit<Reduction, "shape">;

function plan({ length, inner }: Extent): { lanes: number; share: number; parts: number; across: number } {
  const lanes = inner === 1 ? 1 : 32, share = TERMS_A_THREAD * THREADS / lanes;
  return { lanes, share, parts: Math.max(1, Math.ceil(length / share)), across: Math.ceil(inner / lanes) };
}

/** Writes [outer, parts, inner] to `sums`, from `offset` on. */
function sumParts(x: TensorInfo, extent: Extent, sums: TensorInfo, { offset = 0, squares = 0 } = {}): void {
  const { outer, length, inner } = extent, division = plan(extent);
  run({ code: SUM, reads: { x }, writes: { sums } }, {
    groups: outer * division.parts * division.across,
    wholes: { length, inner, offset, squares, ...division },
  });
}

function reduce(x: TensorInfo, reduction: Reduction): TensorInfo {
  const { parts } = plan(reduction);
  const sums = output(parts === 1 ? reduction.shape : [reduction.outer, parts, reduction.inner]);
  sumParts(x, reduction, sums);
  if (parts === 1) return sums;
  const result = reduce(sums, { ...reduction, length: parts });
  release(sums);
  return result;
}

const CLIP = `
  ${acrossThreads("total", "a + b")}
  fn work(group: u32, thread: u32) {
    var own = 0.0;
    for (var i = thread; i < o.length; i += THREADS) { own += squares[i]; }
    let ratio = o.limit / (sqrt(total(thread, 1, own)) + 1e-6);
    if (thread == 0) { scale[0] = select(ratio, 1.0, ratio > 1); }
  }`;

function clipScale(gradients: Record<string, TensorInfo>, { clip }: { clip: number }): TensorInfo {
  const all = Object.values(gradients).map((x) => ({ x, outer: 1, length: sizeOf(x), inner: 1 }));
  const length = sum(all.map((extent) => plan(extent).parts)), squares = output([length]), scale = output([]);
  let offset = 0;
  for (const extent of all) {
    sumParts(extent.x, extent, squares, { offset, squares: 1 });
    offset += plan(extent).parts;
  }
  run({ code: CLIP, reads: { squares }, writes: { scale } }, {
    groups: 1,
    wholes: { length },
    reals: { limit: clip },
  });
  release(squares);
  return scale;
}

/** Where each row's list starts, and after those the lists: the places in `ids` that name the row. */
function listsOf(ids: Int32Array, rows: number): { lists: Int32Array; longest: number } {
  const lists = new Int32Array(rows + 1 + ids.length), counts = new Int32Array(rows);
  for (const id of ids) counts[id]!++;
  lists[0] = rows + 1;
  counts.forEach((count, row) => lists[row + 1] = lists[row]! + count);
  const next = lists.slice(0, rows);
  ids.forEach((id, place) => lists[next[id]!++] = place);
  return { lists, longest: counts.reduce((a, b) => Math.max(a, b), 0) };
}

/**
 * Row `r` of the result adds up `term` over each `place` at which `ids` holds `r`; `j` is the column. It needs the ids
 * on the host, where they are unless a kernel computed them.
 */
function sumByRow(
  ids: TensorInfo,
  shape: number[],
  term: string,
  reads: Record<string, TensorInfo>,
): TensorInfo | undefined {
  const { values } = backend().tensorMap.get(ids.dataId);
  if (!values) return undefined;
  const listed = listsOf(values as Int32Array, shape[0]!), sums = output(shape);
  const lists = backend().makeTensorInfo([listed.lists.length], "int32", listed.lists);
  const code = `
    let j = i % o.width;
    var own = 0.0;
    for (var at = lists[i / o.width]; at < lists[i / o.width + 1]; at++) {
      let place = u32(lists[at]);
      own += ${term};
    }
    sums[i] = own;`;
  runForEach(sizeOf(sums), { code, reads: { lists, ...reads }, writes: { sums }, turns: listed.longest }, {
    wholes: { width: sizeOf(sums) / shape[0]! },
  });
  release(lists);
  return sums;
}

export const SUMS: Record<string, Override> = {
  Sum({ x }, options) {
    const reduction = reductionOf(x, options);
    return reduction && reduce(x, reduction);
  },
  ScatterNd({ indices, updates }, { shape }) {
    const isOfRows = indices.shape.length === 2 && indices.shape[1] === 1 && updates.dtype === "float32";
    return isOfRows ? sumByRow(indices, shape, "updates[place * o.width + j]", { updates }) : undefined;
  },
  LexnormSparseProduct({ rows, ...reads }, { height }) {
    const term = "values[place] * matrix[u32(columns[place]) * o.width + j]";
    return sumByRow(rows, [height, reads.matrix.shape[1]], term, reads);
  },
  LexnormClipScale: clipScale,
};
