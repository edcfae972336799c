/** A few rows from all through a text of any length. */
import { tokenise } from "../../../text/tokenise.ts";

/** A line, or its tokens. */
type Written = string | readonly string[];

/** More tell nothing new. */
const MOST_ROWS = 256, MOST_CHARACTERS = 20_000, MOST_TOKENS = 6000;

export class Sample {
  #rows: Written[] = [];
  #offered = 0;
  /** One row in this many is kept. */
  #step = 1;

  add(row: Written): void {
    if (this.#offered++ % this.#step !== 0) return;
    // A piece of a string keeps the whole of it in memory, and a copy does not.
    if (this.#rows.push(structuredClone(row.slice(0, MOST_CHARACTERS))) < MOST_ROWS) return;
    this.#rows = this.#rows.filter((_, i) => i % 2 === 0);
    this.#step *= 2;
  }

  /** Each row's first tokens. */
  rows(): (readonly string[])[] {
    const most = Math.ceil(MOST_TOKENS / this.#rows.length);
    return this.#rows.map((row) =>
      typeof row === "string" ? tokenise(row.slice(0, 5 * most)).map(({ text }) => text) : row.slice(0, most)
    );
  }
}
