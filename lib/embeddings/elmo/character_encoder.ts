/** ELMo's layer 0: a word's vector from its spelling alone, by convolutions and highway layers. */
import { range } from "../../base/collections.ts";
import { takeRows } from "../../engine/kernels/take_rows.ts";
import { type Tensor1D, type Tensor2D, tf } from "../../engine/tf.ts";
import { affine } from "../../engine/kernels/affine.ts";
import { linear } from "../../nn/layers.ts";
import { constant, normal, type Parameters } from "../../nn/parameters.ts";
import type { Words } from "../embedding.ts";

/** A character is a byte of UTF-8, so none is unknown. Three more symbols mark a word's ends and pad it. */
const BEGIN = 256, END = 257, PAD = 258, SYMBOLS = 259;
export const SYMBOL_WIDTH = 16;
/** A longer word is read by its first and last halves of this. */
const MAX_BYTES = 48;
/** The filters are shared equally among these entries, each a number of neighbouring characters. */
const FILTER_WIDTHS = [1, 2, 3, 3, 4, 4, 5, 5], WINDOW = 5;
export const HIGHWAYS = 2;
/** Taken from a highway gate, so that it starts mostly shut and a new layer passes its input on. */
export const GATE_SHIFT = 2;
/** Words are padded to a multiple of this, so that a batch has few lengths and little padding. */
const LENGTH_STEP = 3;

const utf8 = new TextEncoder();

function symbolsOf(word: string): number[] {
  const bytes = [...utf8.encode(word)];
  if (bytes.length > MAX_BYTES) bytes.splice(MAX_BYTES / 2, bytes.length - MAX_BYTES);
  return [BEGIN, ...bytes, END];
}

/** How many places the window takes on a word of these symbols. */
function positionsOn({ length }: readonly number[]): number {
  return LENGTH_STEP * Math.ceil(length / LENGTH_STEP);
}

/** Every symbol that the window passes over on this word: its ends and its padding too. */
export function paddedSymbolsOf(word: string): number[] {
  const symbols = symbolsOf(word);
  return range(positionsOn(symbols) + WINDOW - 1).map((i) => symbols[i] ?? PAD);
}

/** The symbols under the window at each of the first `positions` places of each word. */
function windowsOf(words: readonly number[][], positions: number): Int32Array {
  const windows = new Int32Array(words.length * positions * WINDOW);
  let at = 0;
  for (const symbols of words) {
    for (let position = 0; position < positions; position++) {
      for (let k = 0; k < WINDOW; k++) windows[at++] = symbols[position + k] ?? PAD;
    }
  }
  return windows;
}

/** One product computes the filters of every width: a narrow filter's weights are zeroed beyond its width. */
export function filterMask(filters: number): Float32Array {
  return Float32Array.from(range(WINDOW * SYMBOL_WIDTH * filters), (i) => {
    const width = FILTER_WIDTHS[i % filters % FILTER_WIDTHS.length]!;
    return i < width * SYMBOL_WIDTH * filters ? width ** -0.5 : 0;
  });
}

/** Maps words to [words, width]. A word's row does not depend on the other words. */
export function characterEncoder(
  parameters: Parameters,
  { filters, width }: { filters: number; width: number },
): (words: Words) => Tensor2D {
  const symbols = parameters.add("symbols", [SYMBOLS, SYMBOL_WIDTH], normal(1));
  const shape: [number, number] = [WINDOW * SYMBOL_WIDTH, filters], mask = filterMask(filters);
  const weights = parameters.add("filters.weights", shape, normal(0.5 * SYMBOL_WIDTH ** -0.5));
  const bias = parameters.add<Tensor1D>("filters.bias", [filters], constant(0));
  const highways = range(HIGHWAYS).map((i) => ({
    transform: linear(parameters, `highway.${i}.transform`, [filters, filters]),
    gate: linear(parameters, `highway.${i}.gate`, [filters, filters]),
  }));
  const project = linear(parameters, "projection", [filters, width], normal(filters ** -0.5));

  return (words) => {
    const spelt = words.map(symbolsOf), masked = tf.mul<Tensor2D>(weights, tf.tensor2d(mask, shape));
    const byLength = Map.groupBy(range(words.length), (i) => positionsOn(spelt[i]!));
    const pooled = [...byLength].map(([positions, group]) => {
      const windows = takeRows(symbols, windowsOf(group.map((i) => spelt[i]!), positions));
      const responses = affine(tf.reshape(windows, [-1, shape[0]]), masked, bias);
      const strongest = tf.maxPool(
        tf.reshape(responses, [-1, positions, 1, filters]) as never,
        [positions, 1],
        1,
        "valid",
      );
      return tf.reshape(strongest, [-1, filters]) as Tensor2D;
    });
    const places = new Int32Array(words.length);
    [...byLength.values()].flat().forEach((word, place) => places[word] = place);

    let x = tf.relu(takeRows(tf.concat(pooled), places));
    for (const { transform, gate } of highways) {
      const open = tf.sigmoid(tf.sub(gate(x), GATE_SHIFT));
      x = tf.add(x, tf.mul(open, tf.sub(tf.relu(transform(x)), x)));
    }
    return project(x);
  };
}
