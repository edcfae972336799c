/** Where everything lies in the memory that the planner and the kernel's threads share. */
import { LexnormError } from "../../base/errors.ts";
import { MEGABYTE } from "../../base/files.ts";

/** Consecutive words that learn together, sharing their context words and their noise words. */
export const GROUP = 8;
/** The groups that are scored before any of them is learned from. Threads meet once a step. */
export const GROUPS_A_STEP = 4;
/** The steps that are planned at once. Progress is reported between rounds. */
export const STEPS_A_ROUND = 256;
/** The numbers of a row that the kernel holds in registers. */
export const BLOCK = 32;

const MIN_NOISE_WORDS = 16, MAX_SLICES = 4, COLUMNS_A_SLICE = 128, CACHE_LINE = 64;
const MAX_BYTES = 4000 * MEGABYTE;

export interface Shape {
  width: number;
  window: number;
  words: number;
  buckets: number;
  /** The length of the list of every word's input rows. */
  parts: number;
}

export interface Layout extends Shape {
  /** The table is cut into this many slices of columns, whatever the number of threads. Each has one owner. */
  slices: number;
  sliceWidth: number;
  sliceBytes: number;
  /** The table's rows are the words, the buckets, the output vectors, a step's hidden vectors and one correction. */
  row: { outputs: number; hidden: number; correction: number };
  /** A group is scored against this many `outputs`: first its `contexts`, then noise words. */
  outputs: number;
  contexts: number;
  /** A group's plan is its words, its output rows, and a weight for each word and output. */
  groupBytes: number;
  /** Addresses. A word's input rows lie in `parts`, from its place in `starts` to the next word's. */
  at: Record<
    | "barrier"
    | "one"
    | "labels"
    | "scratchRows"
    | "scores"
    | "gradients"
    | "plan"
    | "starts"
    | "parts"
    | "table",
    number
  >;
  bytes: number;
}

/** The inner loop over a memory with this layout, and its threads. */
export interface Kernel {
  /** C++, as opposed to WebAssembly. */
  readonly isCompiled: boolean;
  /** Carries out the first `steps` steps of the plan. */
  run(steps: number): void;
  close(): void;
}

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

export function layoutOf(shape: Shape): Layout {
  const { width, window, words, buckets } = shape;
  const slices = Math.min(MAX_SLICES, Math.ceil(width / COLUMNS_A_SLICE));
  const sliceWidth = roundUp(width / slices, BLOCK);
  const contexts = GROUP + 2 * window, outputs = roundUp(contexts + MIN_NOISE_WORDS, 4);
  const hidden = 2 * words + buckets, correction = hidden + GROUP * GROUPS_A_STEP;
  const sliceBytes = 4 * sliceWidth * (correction + 1), groupBytes = 4 * (GROUP + outputs + GROUP * outputs);
  const stepScores = 4 * GROUP * outputs * GROUPS_A_STEP;

  let bytes = 0;
  const reserve = (size: number): number => (bytes += roundUp(size, CACHE_LINE)) - roundUp(size, CACHE_LINE);
  const at = {
    barrier: reserve(8),
    one: reserve(4),
    labels: reserve(4 * outputs),
    scratchRows: reserve(4 * (GROUP * GROUPS_A_STEP + 1)),
    // Two steps' worth, since a thread may score the next step while another still reads this one.
    scores: reserve(2 * slices * stepScores),
    gradients: reserve(slices * stepScores),
    plan: reserve(STEPS_A_ROUND * GROUPS_A_STEP * groupBytes),
    starts: reserve(4 * (words + 1)),
    parts: reserve(4 * shape.parts),
    table: reserve(slices * sliceBytes),
  };
  if (bytes > MAX_BYTES) {
    throw new LexnormError(
      `Vectors of ${width} for ${words} words and ${buckets} buckets would take ${
        Math.ceil(bytes / MEGABYTE)
      } MB; ` +
        `the limit is ${
          MAX_BYTES / MEGABYTE
        } MB. Raise embedding.minCount, or lower the width or the buckets.`,
    );
  }
  const row = { outputs: words + buckets, hidden, correction };
  return { ...shape, slices, sliceWidth, sliceBytes, row, outputs, contexts, groupBytes, at, bytes };
}
