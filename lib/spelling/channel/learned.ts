/** The noisy channel that starts from rates that suit most typing, and moves them towards what corrections show. */
import type { Pair } from "../../files/lists.ts";
import { editDistance } from "../../text/edit_distance.ts";

/** Longer strings are compared by this many leading characters. */
const LONGEST = 40;
// A slip is a pair of symbols, what was written and what was meant. Beside the letters there are four more: no letter,
// a letter that doubles the one before, a letter lost from the word's end, and two letters swapped.
const NOTHING = 128, DOUBLE = 129, ENDING = 130, SWAP = 131, SYMBOLS = 132;
const MATCH = -1;
/** How many letters' worth of evidence the starting rates count for. */
const PRIOR_WEIGHT = 60;

const slip = (written: number, meant: number): number => written * SYMBOLS + meant;
/** Letters outside ASCII share the places of its control characters. */
const symbol = (code: number): number => code < 128 ? code : code % 32;

function startingRate(written: number, meant: number): number {
  if (written === SWAP) return 0.01;
  if (meant === DOUBLE || written === DOUBLE) return 0.04;
  if (written === ENDING) return 0.1;
  return written === NOTHING ? 0.03 : meant === NOTHING ? 0.002 : 0.001;
}

// The alignment table, which every call reuses: for each cell its cheapest cost, its last slip and the cell before.
const totals = new Float32Array((LONGEST + 1) ** 2);
const slips = new Int32Array(totals.length), previous = new Int32Array(totals.length);

export class LearnedChannel {
  readonly #costs = new Float32Array(SYMBOLS * SYMBOLS);

  /** Learns from pairs of what was written and what was meant. With none, it has rates that suit most typing. */
  constructor(pairs: readonly Pair[] = []) {
    const counts = new Float32Array(this.#costs.length), occasions = new Float32Array(SYMBOLS);
    this.#estimate(counts, occasions);
    for (const [written, meant] of pairs) {
      if (editDistance(written.slice(0, LONGEST), meant.slice(0, LONGEST)) > 0.6 * meant.length) continue;
      for (let cell = this.#align(written, meant); cell > 0; cell = previous[cell]!) {
        if (slips[cell] !== MATCH) counts[slips[cell]!]!++;
      }
      for (let i = 0; i < meant.length; i++) occasions[symbol(meant.charCodeAt(i))]!++;
      occasions[NOTHING]! += meant.length;
      occasions[DOUBLE]! += meant.length / 4;
    }
    this.#estimate(counts, occasions);
  }

  /** Minus the logarithm of the chance of the likeliest slips that turn `meant` into `written`. */
  cost(written: string, meant: string): number {
    // The table of #align, without the way back through it, which takes most of its time.
    const rows = Math.min(written.length, LONGEST), columns = Math.min(meant.length, LONGEST);
    const width = columns + 1, costs = this.#costs;
    for (
      let i = 0, w = -1, wBefore = -1;
      i <= rows;
      wBefore = w, w = i < rows ? written.charCodeAt(i) : -1, i++
    ) {
      const added = i > 0 ? costs[slip(symbol(w), w === wBefore ? DOUBLE : NOTHING)]! : 0;
      const lost = i === rows ? ENDING : NOTHING;
      let cell = i * width, left = totals[cell] = i > 0 ? Math.fround(totals[cell - width]! + added) : 0;
      for (let j = 0, mBefore = -2; j < columns; j++) {
        const m = meant.charCodeAt(j);
        let total = left + costs[slip(m === mBefore ? DOUBLE : lost, symbol(m))]!;
        cell++;
        if (i > 0) {
          const changed = totals[cell - width - 1]! + (w === m ? 0 : costs[slip(symbol(w), symbol(m))]!);
          const longer = totals[cell - width]! + added;
          if (changed < total) total = changed;
          if (longer < total) total = longer;
          if (w === mBefore && m === wBefore) {
            total = Math.min(total, totals[cell - 2 * width - 2]! + costs[slip(SWAP, NOTHING)]!);
          }
        }
        left = totals[cell] = Math.fround(total);
        mBefore = m;
      }
    }
    return totals[rows * width + columns]!;
  }

  /** Sets each slip's cost, from how often it was made and how many `occasions` there were to make it. */
  #estimate(counts: Float32Array, occasions: Float32Array): void {
    for (let written = 0; written < SYMBOLS; written++) {
      for (let meant = 0; meant < SYMBOLS; meant++) {
        const seen = counts[slip(written, meant)]! + PRIOR_WEIGHT * startingRate(written, meant);
        this.#costs[slip(written, meant)] = Math.max(
          0.1,
          Math.log((occasions[meant]! + PRIOR_WEIGHT) / seen),
        );
      }
    }
  }

  /** Fills the table of cheapest alignments of every two prefixes, and gives its last cell. */
  #align(written: string, meant: string): number {
    const rows = Math.min(written.length, LONGEST), columns = Math.min(meant.length, LONGEST);
    const width = columns + 1;
    totals[0] = 0;
    for (let i = 0; i <= rows; i++) {
      const w = i > 0 ? written.charCodeAt(i - 1) : -1, wBefore = i > 1 ? written.charCodeAt(i - 2) : -1;
      for (let j = +(i === 0); j <= columns; j++) {
        const m = j > 0 ? meant.charCodeAt(j - 1) : -2, mBefore = j > 1 ? meant.charCodeAt(j - 2) : -2;
        const cell = i * width + j;
        totals[cell] = Infinity;
        if (i > 0 && j > 0) this.#offer(cell, cell - width - 1, w === m ? MATCH : slip(symbol(w), symbol(m)));
        if (i > 0) this.#offer(cell, cell - width, slip(symbol(w), w === wBefore ? DOUBLE : NOTHING));
        if (j > 0) {
          this.#offer(
            cell,
            cell - 1,
            slip(m === mBefore ? DOUBLE : i === rows ? ENDING : NOTHING, symbol(m)),
          );
        }
        if (w === mBefore && m === wBefore) this.#offer(cell, cell - 2 * width - 2, slip(SWAP, NOTHING));
      }
    }
    return rows * width + columns;
  }

  /** Takes the way to `cell` from the cell `from`, by a slip of this kind, if it is the cheapest so far. */
  #offer(cell: number, from: number, kind: number): void {
    const total = totals[from]! + (kind === MATCH ? 0 : this.#costs[kind]!);
    if (total >= totals[cell]!) return;
    totals[cell] = total;
    slips[cell] = kind;
    previous[cell] = from;
  }
}
