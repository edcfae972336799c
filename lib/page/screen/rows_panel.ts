/** A window on the file's rows, as the answers so far clean them. */
import type { Term } from "../../normalise/terms/term.ts";
import type { RowQuery, RowWindow, ShownRow } from "../protocol.ts";
import { formsOf } from "./card.ts";
import { byId, dim, element } from "./dom.ts";
import { markedText, partRoundTerm } from "./marks.ts";
import { report } from "./problems.ts";

const ROWS_SHOWN = 30, LATEST_SHOWN = 2;

/** As in `page.css`: the rows stand beside the terms. */
const SIDE_BY_SIDE = matchMedia("(min-width: 60rem)");

/** Where the rows are out of sight, the effect of an answer is shown under the question. */
function placeLatest(): void {
  if (SIDE_BY_SIDE.matches) byId("filters").before(byId("latest"));
  else byId("said").after(byId("latest"));
}

export class RowsPanel {
  readonly #filter = byId<HTMLSelectElement>("filter");
  readonly #search = byId<HTMLInputElement>("search");
  readonly #list = byId("row-list");
  /** Where each window so far began. The last is the one that is shown. */
  #starts = [0];
  #shown: RowWindow = { rows: [] };
  #asked?: Term;
  #answered?: Term;
  #isStale = false;
  #isBusy = false;

  /** `ask` is given the old words of an edit that is clicked. */
  constructor(
    private readonly rowsOf: (query: RowQuery) => Promise<RowWindow>,
    ask: (words: string) => void,
  ) {
    this.#filter.value = "all";
    this.#search.value = "";
    this.#filter.onchange = this.#search.oninput = () => this.#turnTo([0]);
    byId("previous-rows").onclick = () => this.#starts.length > 1 && this.#turnTo(this.#starts.slice(0, -1));
    byId("next-rows").onclick = () => {
      const { next } = this.#shown;
      if (next !== undefined && next > this.#starts.at(-1)!) this.#turnTo([...this.#starts, next]);
    };
    this.#list.onclick = ({ target }) => {
      const words = (target as Element).closest(".edit")?.querySelector("del")?.textContent;
      if (words) ask(words);
    };
    this.#list.replaceChildren();
    SIDE_BY_SIDE.onchange = placeLatest;
    placeLatest();
    byId("latest").hidden = true;
    byId("rows-shown").textContent = "";
  }

  /** Points out this term. */
  asking(term?: Term): void {
    this.#asked = term;
    if (this.#filter.value === "term") this.#turnTo([0]);
    else this.refresh();
  }

  /** Shows rows that an answer has just changed, since the window may have none. */
  answered(term?: Term): void {
    this.#answered = term;
    this.refresh();
  }

  /** However fast the keys come, the worker has one request at a time, and the last one is shown. */
  async refresh(): Promise<void> {
    this.#isStale = true;
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      // The changes that one key makes are drawn together.
      await Promise.resolve();
      while (this.#isStale) {
        this.#isStale = false;
        await this.#draw();
      }
    } catch (error) {
      report("The rows can’t be shown.", error);
    } finally {
      this.#isBusy = false;
    }
  }

  #turnTo(starts: number[]): void {
    this.#starts = starts;
    this.#list.scrollTop = 0;
    this.refresh();
  }

  async #draw(): Promise<void> {
    const asked = this.#asked && formsOf(this.#asked), answered = this.#answered;
    const holding = this.#filter.value === "term" ? asked : undefined, search = this.#search.value.trim();
    const edited = this.#filter.value === "edited";
    const [shown, latest] = await Promise.all([
      this.rowsOf({ start: this.#starts.at(-1)!, limit: ROWS_SHOWN, search, holding, edited, asked }),
      answered &&
      this.rowsOf({ start: 0, limit: LATEST_SHOWN, holding: formsOf(answered), asked: formsOf(answered) }),
    ]);
    const before = new Map(this.#shown.rows.map((row) => [row.row, editsOf(row)]));
    const isChanged = (row: ShownRow): boolean => before.has(row.row) && before.get(row.row) !== editsOf(row);
    this.#list.replaceChildren(...shown.rows.map((row) => rowItem(row, isChanged(row) ? "changed" : "")));
    this.#shown = shown;
    byId("latest").hidden = !latest?.rows[0];
    byId("latest-title").textContent = `After your answer for “${answered?.from}”`;
    byId("latest-rows").replaceChildren(...latest?.rows.map(excerptItem) ?? []);

    const [first, last] = [shown.rows[0], shown.rows.at(-1)].map((row) => row?.row.toLocaleString("en"));
    const none = shown.next === undefined ? "No such row" : "None so far: Next looks further";
    const range = !first ? none : first === last ? `Row ${first}` : `Rows ${first} to ${last}`;
    if (byId("rows-shown").textContent !== range) byId("rows-shown").textContent = range;
    dim("previous-rows", this.#starts.length === 1);
    dim("next-rows", shown.next === undefined);
  }
}

function editsOf({ cells }: ShownRow): string {
  return JSON.stringify(cells.map(({ edits }) => edits));
}

function rowItem({ row, cells }: ShownRow, className: string): HTMLElement {
  const texts = cells.map((cell) =>
    element(
      "p",
      { className: "text" },
      ...cell.column === undefined ? [] : [element("span", { className: "name" }, cell.column)],
      ...markedText(cell),
      ...cell.isCut ? [element("span", { className: "quiet" }, " … (the rest is cleaned too)")] : [],
    )
  );
  return element("li", { className }, numberOf(row), element("div", {}, ...texts));
}

function excerptItem({ row, cells }: ShownRow): HTMLElement {
  const cell = cells.find(({ asked }) => asked.length > 0) ?? cells[0]!;
  return element(
    "li",
    {},
    numberOf(row),
    element("p", { className: "text" }, ...markedText(cell, partRoundTerm(cell))),
  );
}

function numberOf(row: number): HTMLElement {
  return element("span", { className: "number" }, row.toLocaleString("en"));
}
