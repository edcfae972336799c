/** A file's texts by row, and the few of them that the screen shows. */
import type { PlacedText } from "../../files/batch.ts";
import type { Cleaner } from "../../normalise/cleaner.ts";
import type { Term } from "../../normalise/terms/mod.ts";
import type { RowQuery, RowWindow } from "../protocol.ts";
import { Finder } from "./finder.ts";

/** Of a longer cell only this many characters are shown. */
const SHOWN_CHARACTERS = 3000;
const EXAMPLES = 3, CONTEXT_CHARACTERS = 45;

function beginningOf(text: string): string {
  if (text.length <= SHOWN_CHARACTERS) return text;
  return text.slice(0, SHOWN_CHARACTERS).replace(/\s\S{0,50}$/, "");
}

export class Rows {
  readonly #rows: PlacedText[][];
  readonly #namesColumns: boolean;

  constructor(texts: readonly PlacedText[]) {
    this.#rows = [...Map.groupBy(texts.filter(({ text }) => text.trim() !== ""), ({ row }) => row).values()];
    this.#namesColumns = texts.some(({ column }) => column !== texts[0]!.column);
  }

  /** How many rows have any text. */
  get count(): number {
    return this.#rows.length;
  }

  /** The rows that a query asks for. Only these are cleaned. */
  async window({ start, limit, search, holding, asked }: RowQuery, cleaner: Cleaner): Promise<RowWindow> {
    const held = holding && new Finder(holding),
      pointed = asked && new Finder(asked),
      sought = search?.toLowerCase();
    const fits = (cells: readonly PlacedText[]): boolean =>
      (!sought || cells.some(({ text }) => text.toLowerCase().includes(sought))) &&
      (!held || cells.some(({ text }) => held.spansIn(text).length > 0));
    const places: number[] = [];
    for (let i = start; i < this.count && places.length <= limit; i++) {
      if (fits(this.#rows[i]!)) places.push(i);
    }

    const shown = places.slice(0, limit).map((i) => this.#rows[i]!);
    const cleaned = await cleaner.clean(shown.flat().map(({ text }) => beginningOf(text)));
    const rows = shown.map((cells) => ({
      row: cells[0]!.row,
      cells: cells.map(({ column, text: whole }) => {
        const text = beginningOf(whole);
        return {
          column: this.#namesColumns ? column : undefined,
          text,
          isCut: text !== whole,
          edits: cleaned.shift()!.edits,
          asked: pointed?.spansIn(text) ?? [],
        };
      }),
    }));
    return { rows, next: places[limit] };
  }

  /** Any words as a term, with the cleaner's edit of them, if it makes one, for a guess. */
  async termFor(from: string, cleaner: Cleaner): Promise<Term> {
    const finder = new Finder([from]);
    const places = this.#rows.flat().flatMap(({ text }) =>
      finder.spansIn(text).map((span) => ({ text, ...span }))
    );
    const examples = places.slice(0, EXAMPLES).map(({ text, start, end }) => ({
      before: text.slice(Math.max(start - CONTEXT_CHARACTERS, 0), start)
        .replace(/^\S*/, (part) => start > CONTEXT_CHARACTERS ? "…" : part),
      term: text.slice(start, end),
      after: text.slice(end, end + CONTEXT_CHARACTERS)
        .replace(/\S*$/, (part) => end + CONTEXT_CHARACTERS < text.length ? "…" : part),
    }));
    const cleaned = await cleaner.clean(places.slice(0, EXAMPLES).map(({ text }) => beginningOf(text)));
    const edit = cleaned.flatMap(({ edits }) => edits).find((edit) =>
      edit.from.trim().toLowerCase() === from
    );
    const to = edit?.to.trim().toLowerCase() ?? from;
    return { from, to, count: places.length, kind: "your own choice", variants: [], examples };
  }
}
