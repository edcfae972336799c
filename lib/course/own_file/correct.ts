/** The widget in which the reader corrects whole rows of a draft. */
import { parse } from "node:path";
import { randomStream, shuffled } from "../../base/random.ts";
import type { Output } from "../../display/output.ts";
import { asPlain } from "../../display/text.ts";
import { entry, filePicker, keyButton, saveButton } from "../../display/widget/inputs.ts";
import { html, type Markup, type Piece } from "../../display/widget/markup.ts";
import { MAX_ENTRY, type NamedBytes, type Values, type View } from "../../display/widget/view.ts";
import { widget } from "../../display/widget/widget.ts";
import { sourceOf } from "../../files/source.ts";
import {
  addForms,
  correctionsWorkbook,
  formsIn,
  formsOf,
  HEADINGS_ADVICE,
  needsHeadings,
  type RightForms,
} from "./corrected_rows.ts";
import { shownPath } from "./folder.ts";
import { alert, counted, markedText, NOT_SAVED } from "./pieces.ts";
import type { Reports } from "./reports.ts";

/** A longer text might not fit its box once it is spelt out. */
const LONGEST = MAX_ENTRY / 2;
const ROWS_OF_A_DRAFT = 100;

export class RowCorrector implements View {
  readonly title: string;
  readonly controls = [];
  /** The distinct texts in a random order, so that those corrected first are a fair sample of the file. */
  readonly #texts: string[];
  /** The place of the text that is asked. By default, the first with no correction. */
  #asked?: number;
  #notice: Piece;

  constructor(private readonly reports: Reports) {
    this.title = `Correct rows of ${reports.name}`;
    const distinct = [...new Set(reports.texts)].filter((text) => text.length <= LONGEST);
    this.#texts = shuffled(distinct, randomStream(0, "rows to correct"));
  }

  async summary(): Promise<string> {
    const count = counted((await this.reports.corrections()).length, "row");
    return `${count} corrected${this.reports.isSample ? ", with the sample's labels standing in" : ""}.`;
  }

  async still(): Promise<Markup> {
    return html`<p><b>${await this.summary()}</b></p>${
      this.reports.isSample ? await this.#drawRow() : NOT_SAVED
    }`;
  }

  async draw({ save, back, skip, entry = "" }: Values): Promise<Markup> {
    const place = Number(save ?? back ?? skip), text = this.#texts[place];
    if (text !== undefined) this.#notice = undefined;
    if (text !== undefined && save) {
      await this.#add(new Map([[text, entry.trim()]]));
      const done = await this.#done(),
        next = this.#texts.findIndex((each, i) => i > place && !done.has(each));
      this.#asked = next < 0 ? undefined : next;
    } else if (text !== undefined) {
      this.#asked = Math.min(Math.max(place + (skip ? 1 : -1), 0), this.#texts.length - 1);
    }
    return html`
      <p><b>${await this.summary()}</b></p>${await this.#drawRow()}${this.#notice}
      <details>
        <summary data-key="spreadsheet">Or correct in a spreadsheet</summary>
        <p>${saveButton(
          `Download a draft of up to ${ROWS_OF_A_DRAFT} rows`,
          "draft",
        )} Mend its column <b>corrected</b>.
          Delete the rows that you have not read, since every row that comes back counts as right.</p>
        ${filePicker("Drop the corrected draft here, or any sheet with the columns raw and corrected.")}
      </details>
      <p><small>Each correction is saved at once, in ${shownPath(this.reports.correctionsPath)}.
        Saving an empty box takes one back.</small></p>
    `;
  }

  async file(): Promise<NamedBytes> {
    const done = await this.#done();
    const texts = this.#texts.values().filter((text) => !done.has(text)).take(ROWS_OF_A_DRAFT).toArray();
    const cleaned = await (await this.reports.cleaner()).clean(texts);
    return {
      name: `${parse(this.reports.name).name}-draft.xlsx`,
      bytes: correctionsWorkbook(texts.map((text, i) => [text, cleaned[i]!.text])),
    };
  }

  async receive(file: NamedBytes): Promise<void> {
    try {
      const forms = await formsIn(sourceOf(file, file.name));
      this.#notice = undefined;
      await this.#add(forms, { fromSheet: true });
      this.#notice = html`<p role="status">${
        counted(forms.size, "row")
      } came from ${file.name}.</p>${this.#notice}`;
    } catch (error) {
      this.#notice = alert(needsHeadings(error) ? `${file.name}: ${HEADINGS_ADVICE}` : error);
    }
  }

  async #done(): Promise<RightForms> {
    return formsOf(await this.reports.corrections());
  }

  async #add(forms: RightForms, options?: { fromSheet: boolean }): Promise<void> {
    const kept = await addForms(this.reports.correctionsPath, forms, options);
    if (kept) this.#notice = html`<p>The corrections as they were are kept as ${shownPath(kept)}.</p>`;
  }

  async #drawRow(): Promise<Markup> {
    const done = await this.#done(), open = this.#texts.findIndex((text) => !done.has(text));
    const place = this.#asked ?? (open < 0 ? this.#texts.length - 1 : open), text = this.#texts[place];
    if (text === undefined) {
      return html`<p>Every text has over ${LONGEST} characters, too many to correct here.</p>`;
    }
    const [draft] = await (await this.reports.cleaner()).clean([text]), right = done.get(text);
    return html`
      <div class="row">${place + 1}. ${markedText(text, draft!.edits)} ${right !== undefined &&
        "✓ Corrected."}</div>
      <p>${entry("The row as it should be", right ?? draft!.text, {
        rows: Math.min(2 + Math.floor(text.length / 90), 12),
      })}</p>
      <p>${keyButton("It is right now", "Enter", "save", place)}${keyButton(
        "Back",
        "Alt+ArrowUp",
        "back",
        place,
      )}
        ${keyButton("Skip", "Alt+ArrowDown", "skip", place)}</p>
    `;
  }
}

/**
 * A widget that draws a file's rows at random, each with the cleaner's draft of it, for the reader to correct. Only a
 * row that is confirmed counts, and it goes at once into a workbook of raw and corrected texts.
 *
 * ```ts
 * console.log(await correctRows(await openReports({ path: "reports.csv" })));
 * ```
 */
export async function correctRows(reports: Reports): Promise<Output> {
  const view = new RowCorrector(reports);
  return widget(view, { kind: "correct-rows", text: asPlain(`${view.title}. ${await view.summary()}`) });
}
