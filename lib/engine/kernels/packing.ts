import { type Tensor, type Tensor1D, tf } from "../tf.ts";

/** The first row and the length of each document of a batch, side by side, longest first. */
export function spansOf(lengths: readonly number[]): Int32Array {
  let end = 0;
  const spans = lengths.map((length): [number, number] => [(end += length) - length, length]);
  return Int32Array.from(spans.sort((a, b) => b[1] - a[1]).flat());
}

/**
 * Reorders a batch from document after document to step after step, with no padding: the documents that are still
 * running at a step are the first few of the step before. The second direction reads each document from its end.
 */
export class Packing {
  /** How many documents are running at each step. */
  readonly sizes: number[] = [];
  /** For each direction and place in step order, the token's row. */
  readonly #rows: number[][];

  constructor(spans: Int32Array, readonly directions: number) {
    this.#rows = Array.from({ length: directions }, () => []);
    for (let step = 0; step < spans[1]!; step++) {
      let count = 0;
      for (; spans[2 * count + 1]! > step; count++) {
        const first = spans[2 * count]!, length = spans[2 * count + 1]!;
        this.#rows.forEach((rows, direction) =>
          rows.push(first + (direction === 0 ? step : length - 1 - step))
        );
      }
      this.sizes.push(count);
    }
  }

  /** Cuts a tensor into one of shape [directions, documents, width] for each step. */
  split(x: Tensor, layout: Layout): Tensor[] {
    const places = this.#places(layout), rows = tf.reshape(x, [places.length, -1]);
    const ordered = tf.reshape(tf.gather(rows, indices(places)), [this.directions, -1, rows.shape[1]!]);
    return this.sizes.length === 1 ? [ordered] : tf.split(ordered, this.sizes, 1);
  }

  /** The reverse of `split`. */
  join(steps: Tensor[], layout: Layout): Tensor {
    const places = this.#places(layout), inverse = new Int32Array(places.length);
    places.forEach((place, i) => inverse[place] = i);
    const rows = tf.gather(tf.reshape(tf.concat(steps, 1), [places.length, -1]), indices(inverse));
    const tokens = places.length / this.directions;
    return tf.reshape(rows, layout === "by token" ? [tokens, -1] : [this.directions, tokens, -1]);
  }

  #places(layout: Layout): Int32Array {
    return Int32Array.from(
      this.#rows.flatMap((rows, direction) =>
        rows.map((row) =>
          layout === "by token" ? row * this.directions + direction : direction * rows.length + row
        )
      ),
    );
  }
}

/** [tokens, directions · width], or [directions, tokens, width]. */
type Layout = "by token" | "by direction";

const indices = (values: Int32Array): Tensor1D => tf.tensor1d(values, "int32");
