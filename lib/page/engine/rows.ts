/** A file's texts by row, and the few of them that the screen shows. */
import type { PlacedText } from "../../files/batch.ts";
import type { Cleaner } from "../../normalise/cleaner.ts";
import type { Term } from "../../normalise/terms/mod.ts";
import type { RowQuery, RowWindow, ShownRow } from "../protocol.ts";
import { Finder } from "./finder.ts";

/** Of a longer cell only this many characters are shown. */
const SHOWN_CHARACTERS = 3000;
/** One window cleans about this many rows at most in search of edits, so that an answer shows at once. */
const MOST_TRIED = 2000;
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

  /** The rows that a query asks for. Only those that might be shown are cleaned. */
  async window(query: RowQuery, cleaner: Cleaner): Promise<RowWindow> {
    const { limit, edited, asked } = query, pointed = asked && new Finder(asked);
    const places = this.#placesFor(query), rows: ShownRow[] = [];
    for (let tried = 0; rows.length < limit && tried < MOST_TRIED;) {
      const batch = Array.from({ length: limit - rows.length }, () => places.next().value ?? []).flat();
      if (batch.length === 0) break;
      tried += batch.length;
      const shown = await this.#shown(batch, cleaner, pointed);
      rows.push(...shown.filter(({ cells }) => !edited || cells.some(({ edits }) => edits.length > 0)));
    }
    return { rows, next: places.next().value };
  }

  /** The places of the rows that hold what a query looks for. */
  *#placesFor({ start, search, holding }: RowQuery): Generator<number, undefined> {
    const held = holding && new Finder(holding), sought = search?.toLowerCase();
    for (let place = start; place < this.count; place++) {
      const cells = this.#rows[place]!;
      if (sought && !cells.some(({ text }) => text.toLowerCase().includes(sought))) continue;
      if (!held || cells.some(({ text }) => held.spansIn(text).length > 0)) yield place;
    }
  }

  async #shown(places: readonly number[], cleaner: Cleaner, pointed?: Finder): Promise<ShownRow[]> {
    const rows = places.map((place) => this.#rows[place]!);
    const cleaned = await cleaner.clean(rows.flat().map(({ text }) => beginningOf(text)));
    return rows.map((cells) => ({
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
