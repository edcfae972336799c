/** The second step: how to read a file, and which dictionaries to bring. */
import { messageOf } from "../../base/errors.ts";
import type { Pair } from "../../files/list_formats.ts";
import type { Survey, SurveyedColumn, SurveyedSheet } from "../../files/survey.ts";
import type { Job } from "../protocol.ts";
import { byId, counted, element } from "./dom.ts";
import type { EngineClient } from "./engine_client.ts";
import { clearProblem, report, showProblem } from "./problems.ts";

const SAMPLE_CHARACTERS = 150;

/** Whether choosing another encoding may mend this. */
export function isAboutEncoding(error: unknown): boolean {
  return messageOf(error).includes("--encoding");
}

export class Setup {
  readonly #encoding = byId<HTMLSelectElement>("encoding");
  readonly #sheet = byId<HTMLSelectElement>("sheet");
  readonly #inColumn = byId<HTMLInputElement>("in-column");
  readonly #unlisted = byId<HTMLInputElement>("unlisted");
  #file?: File;
  #offers: SurveyedSheet[] = [];
  /** Whether the file can be cleaned line by line, with no column. */
  #isText = false;
  #earlier: Pair[] = [];
  #readings = 0;

  constructor(private readonly engine: EngineClient, go: (job: Job) => void) {
    const picker = byId<HTMLInputElement>("dictionary");
    byId("choose-dictionary").onclick = () => picker.click();
    picker.onchange = () => this.addDictionaries([...picker.files!]).finally(() => picker.value = "");
    byId("remove-dictionaries").onclick = () => {
      this.#setEarlier([]);
      byId("choose-dictionary").focus();
    };
    this.#sheet.onchange = () => this.#showColumns();
    this.#encoding.onchange = () => {
      clearProblem();
      this.#read({ columns: this.#chosenColumns }).catch((error) =>
        report("This file can’t be read that way.", error)
      );
    };
    byId("setup").onsubmit = (event) => {
      event.preventDefault();
      const offer = this.#offer, columns = this.#chosenColumns;
      if (!offer) return;
      if (!this.#isText && columns.length === 0) {
        return showProblem("No column is chosen.", "Tick each column whose text should be cleaned.");
      }
      go({
        file: this.#file!,
        columns,
        sheet: offer.name,
        encoding: this.#chosenEncoding,
        inColumn: columns.length > 0 && this.#inColumn.checked,
        earlier: this.#earlier,
      });
    };
  }

  /** Offers a file's columns, with the choices of a job if it has been opened before. Fails if it can't be read. */
  async show(file: File, before: Partial<Job> = {}): Promise<void> {
    this.#file = file;
    this.#encoding.value = before.encoding ?? "utf-8";
    this.#inColumn.checked = before.inColumn ?? false;
    this.#setEarlier(before.earlier ?? []);
    byId("setup-name").textContent = file.name;
    await this.#read(before);
  }

  async addDictionaries(files: File[]): Promise<void> {
    clearProblem();
    try {
      this.#setEarlier(await this.engine.call("withDictionaries", [this.#earlier, files]));
    } catch (error) {
      report("That dictionary can’t be used.", error);
    }
  }

  get #offer(): SurveyedSheet | undefined {
    return this.#offers[this.#sheet.selectedIndex];
  }

  get #chosenEncoding(): string | undefined {
    return this.#encoding.selectedIndex > 0 ? this.#encoding.value : undefined;
  }

  get #chosenColumns(): string[] {
    const boxes = [...byId("columns").querySelectorAll<HTMLInputElement>(":checked")];
    // In the file's order, which is not that of the boxes.
    const ticked = (this.#offer?.columns ?? []).map(({ name }) => name)
      .filter((name) => boxes.some(({ value }) => value === name));
    return [...new Set([...ticked, this.#unlisted.value.trim()])].filter(Boolean);
  }

  #setEarlier(pairs: Pair[]): void {
    this.#earlier = pairs;
    byId("dictionaries").textContent = pairs.length > 0 ? `✓ ${counted(pairs.length, "term")} added` : "";
    byId("remove-dictionaries").hidden = pairs.length === 0;
  }

  async #read({ sheet, columns }: Partial<Job>): Promise<void> {
    const reading = ++this.#readings;
    let survey: Survey | undefined;
    try {
      survey = await this.engine.call("survey", [this.#file!, this.#chosenEncoding]);
    } finally {
      // With nothing to offer, what was on offer before must still go.
      if (reading === this.#readings) {
        const offers = this.#offers = survey?.sheets ?? [];
        this.#isText = survey?.format === "text";
        this.#sheet.replaceChildren(...offers.map(({ name = "" }) => element("option", {}, name)));
        const wordiest = offers.toSorted((a, b) => textLength(b) - textLength(a))[0];
        this.#sheet.selectedIndex = offers.findIndex(({ name }) => name === (sheet ?? wordiest?.name));
        this.#showColumns(columns?.length ? columns : undefined);
      }
    }
  }

  #showColumns(ticked?: readonly string[]): void {
    const { name, columns = [], likely = [] } = this.#offer ?? {};
    byId("setup-title").textContent = !this.#offer
      ? "How was this file saved?"
      : columns.length > 0
      ? "Which columns hold the text?"
      : "Each line will be cleaned";
    byId("encoding-field").hidden = name !== undefined;
    byId("sheet-field").hidden = this.#offers.length < 2;
    byId("in-column-field").hidden = byId("unlisted-field").hidden = !this.#offer;
    this.#unlisted.value = ticked?.find((chosen) => !columns.some(({ name }) => name === chosen)) ?? "";
    byId<HTMLDetailsElement>("more").open = !this.#offer || this.#inColumn.checked ||
      Boolean(this.#unlisted.value || this.#chosenEncoding);
    byId("go").hidden = byId("earlier").hidden = !this.#offer;
    byId("lines-hint").hidden = !this.#isText || columns.length === 0;
    // In a wide table the text would be out of sight, so it comes first.
    const isLikely = ({ name }: SurveyedColumn): boolean => likely.includes(name);
    byId("columns").replaceChildren(
      ...[...columns.filter(isLikely), ...columns.filter((column) => !isLikely(column))].map((column) =>
        columnChoice(column, { checked: (ticked ?? likely).includes(column.name), isWide: isLikely(column) })
      ),
    );
  }
}

/** How long the first texts of a sheet's likeliest column are. */
function textLength({ columns, likely }: SurveyedSheet): number {
  return columns.find(({ name }) => name === likely[0])?.samples.join("").length ?? 0;
}

/** A workbook keeps a date as a number, which nobody would know again. */
function describe(samples: readonly string[]): string {
  if (samples.length === 0) return "Seems empty";
  if (samples.every((sample) => Number.isFinite(Number(sample)))) return "No words";
  return samples.join(" · ").slice(0, SAMPLE_CHARACTERS);
}

function columnChoice(
  { name, samples }: SurveyedColumn,
  { checked, isWide }: { checked: boolean; isWide: boolean },
): HTMLElement {
  return element(
    "label",
    { className: isWide ? "column likely" : "column" },
    element("input", { type: "checkbox", value: name, checked }),
    element("b", { className: "text" }, name),
    element("span", { className: "quiet text" }, describe(samples)),
  );
}
