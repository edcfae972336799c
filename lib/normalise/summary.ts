import { commonest } from "../base/collections.ts";
import type { CleanedText } from "./cleaner.ts";

/** What cleaning a file did. */
export interface Summary {
  /** The lines, or cells, that were read. */
  texts: number;
  /** How many texts had an edit. */
  changedTexts: number;
  /** How many edits were made in all. */
  edits: number;
  /** In lower case. */
  commonestEdits: { from: string; to: string; count: number }[];
  /** Words that are not English and were left alone: candidates for a dictionary, or for a protect list. */
  commonestUnknown: { word: string; count: number }[];
  /** If the model does not fit the text, a sentence that says so and names a better choice. */
  advice?: string;
}

const SHOWN = 15;
/** Past this many distinct items the rarer half is forgotten, so that memory does not grow with the file. */
const MAX_COUNTED = 20_000;

class BoundedCounts {
  #counts = new Map<string, number>();

  add(item: string): void {
    const count = this.#counts.get(item);
    // A new item is copied, since a slice would keep the whole text that it was cut from in memory.
    this.#counts.set(count ? item : structuredClone(item), (count ?? 0) + 1);
    if (this.#counts.size > MAX_COUNTED) this.#counts = new Map(commonest(this.#counts, MAX_COUNTED / 2));
  }

  top(): [string, number][] {
    return commonest(this.#counts, SHOWN);
  }
}

export class Summariser {
  readonly #totals = { texts: 0, changedTexts: 0, edits: 0 };
  readonly #edits = new BoundedCounts();
  readonly #unknown = new BoundedCounts();

  add({ edits, unknown }: CleanedText): void {
    this.#totals.texts++;
    this.#totals.changedTexts += Math.sign(edits.length);
    this.#totals.edits += edits.length;
    for (const { from, to } of edits) this.#edits.add(`${from.trim()}\n${to.trim()}`.toLowerCase());
    for (const word of unknown) this.#unknown.add(word);
  }

  summary(): Summary {
    return {
      ...this.#totals,
      commonestEdits: this.#edits.top().map(([pair, count]) => {
        const [from = "", to = ""] = pair.split("\n");
        return { from, to, count };
      }),
      commonestUnknown: this.#unknown.top().map(([word, count]) => ({ word, count })),
    };
  }
}
