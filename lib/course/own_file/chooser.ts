/** The widget that takes the reader's file, and asks which of its columns hold the text. */
import { basename } from "node:path";
import { InputError, LexnormError } from "../../base/errors.ts";
import type { Output } from "../../display/output.ts";
import { filePicker } from "../../display/widget/inputs.ts";
import { html, joined, type Markup, type Piece } from "../../display/widget/markup.ts";
import { button, grid, type NamedBytes, type Values, type View } from "../../display/widget/view.ts";
import { widget } from "../../display/widget/widget.ts";
import { fileSource } from "../../files/file_source.ts";
import { sourceOf } from "../../files/source.ts";
import { type Survey, type SurveyedSheet, surveyFile } from "../../files/survey.ts";
import { linesOf } from "../../files/text_stream.ts";
import { type FileChoice, saveChoice, savedChoice, shownPath, storeOriginal } from "./folder.ts";
import { alert, clipped } from "./pieces.ts";
import { sheetIn, textColumns } from "./text_columns.ts";

const ENCODINGS = ["utf-8", "windows-1252", "utf-16le", "utf-16be"];
const PICKER = filePicker(
  "Drop a CSV file, a workbook or a text file here, or pick one. It stays on the lab's machine.",
);
const SAMPLE_NOTE = html`<p>Until you choose one, the cells below use the project's sample.</p>`;

function toggle(label: string, name: string, value: string | number, isOn: boolean): Markup {
  return html`
    <button type="button" data-name="${name}" data-value="${value}" data-key="${name} ${value}"
      aria-pressed="${String(isOn)}">${isOn && "✓ "}${label}</button>
  `;
}

function firstChoice(path: string, sheet: SurveyedSheet, encoding?: string): FileChoice {
  return { path, sheet: sheet.name, column: textColumns(sheet), encoding };
}

export class Chooser implements View {
  readonly title = "Choose a file";
  readonly controls = [];
  /** The chosen file's sheets and columns. */
  #surveyed?: { path: string; survey: Survey };
  /** A file that another encoding may yet open. */
  #undecoded?: NamedBytes;
  #notice: Piece;

  still(): Markup {
    return html`${PICKER}${SAMPLE_NOTE}`;
  }

  /** A file that can't be used is not stored, and the earlier choice stands. */
  async receive(file: NamedBytes, encoding?: string): Promise<void> {
    this.#undecoded = undefined;
    try {
      const survey = await surveyFile(file, { encoding }), sheet = sheetIn(survey)!;
      const hasText = survey.format === "text"
        ? new TextDecoder().decode(file.bytes).trim()
        : textColumns(sheet)[0];
      if (!hasText) throw new InputError(file.name, "there is no text in this file");
      // A survey reads only the first rows, and the first letter with an accent may come later.
      if (survey.format !== "workbook") await readWhole(file, encoding);
      const { path, kept } = await storeOriginal(file);
      await saveChoice(firstChoice(path, sheet, encoding));
      this.#surveyed = { path, survey };
      this.#notice = kept && html`<p>The earlier file of this name is kept as ${shownPath(kept)}.</p>`;
    } catch (error) {
      if (!(error instanceof LexnormError)) throw error;
      if (error.message.includes("--encoding")) this.#undecoded = file;
      this.#notice = this.#undecoded ? encodingQuestion(file.name, encoding) : alert(error);
    }
  }

  async draw(values: Values): Promise<Markup> {
    if (values.encoding && this.#undecoded) await this.receive(this.#undecoded, values.encoding);
    if (values.sample) await saveChoice(undefined);
    if (values.sample || values.sheet || values.column) this.#notice = undefined;
    const back = button("Use the sample instead", "sample", "yes", "file");
    const chosen = await this.#drawChoice(values).catch(alert);
    return html`${PICKER}${this.#notice}${chosen ? html`${chosen}<p>${back}</p>` : SAMPLE_NOTE}`;
  }

  async #drawChoice(values: Values): Promise<Markup | undefined> {
    let choice = await savedChoice();
    if (!choice) return undefined;
    const { path, encoding } = choice, name = basename(path);
    if (this.#surveyed?.path !== path) {
      this.#surveyed = { path, survey: await surveyFile(fileSource(path), { encoding }) };
    }
    const { survey } = this.#surveyed, other = survey.sheets[Number(values.sheet)];
    if (other && textColumns(other)[0]) await saveChoice(choice = firstChoice(path, other, encoding));
    const sheet = sheetIn(survey, choice.sheet)!, pressed = sheet.columns[Number(values.column)]?.name;
    const taken = choice.column, names = sheet.columns.map((column) => column.name);
    const column = [...new Set(names)].filter((each) => taken.includes(each) !== (each === pressed));
    if (pressed && column.length > 0) await saveChoice(choice = { ...choice, column });

    const sheets = survey.sheets.flatMap((each, i) =>
      textColumns(each)[0] ? toggle(each.name ?? "", "sheet", i, each === sheet) : []
    );
    const columns = sheet.columns.map((each, i) => [
      toggle(each.name, "column", i, choice.column.includes(each.name)),
      clipped(each.samples[0] ?? "", 90),
    ]);
    return html`
      <p><b>${name}</b> is chosen.
        ${columns.length > 0 ? "Tick the columns that hold its text." : "Each line is a text."}</p>
      ${sheets.length > 1 && html`<p>Sheet: ${joined(sheets)}</p>`}
      ${columns.length > 0 && grid([["Column", "First value"], ...columns])}
      ${column.length === 0 && pressed &&
        html`<p role="alert">One column must stay ticked. Tick another first.</p>`}
      <p>Then choose <b>Run → Run All Cells</b>, for the cells below to take it up.</p>
    `;
  }
}

async function readWhole(file: NamedBytes, encoding?: string): Promise<void> {
  for await (const _ of linesOf(sourceOf(file, file.name), encoding));
}

function encodingQuestion(name: string, tried = "utf-8"): Markup {
  const choices = ENCODINGS.filter((each) => each !== tried).map((each) =>
    button(each, "encoding", each, "file")
  );
  return html`<p role="alert">${name} is not ${tried.toUpperCase()} text. Excel on Windows usually saves
    windows-1252. Read it as: ${joined(choices)}</p>`;
}

/**
 * A widget that takes a dropped or picked file of up to 100 MB, and the columns that hold its text. The choice
 * outlasts the kernel, and is what `openReports` opens when it is given no path.
 *
 * ```ts
 * console.log(chooseFile());
 * ```
 */
export function chooseFile(): Output {
  return widget(new Chooser(), {
    kind: "choose-file",
    text: "Choose a file: in the lab, drop it here. Elsewhere, give openReports its path.",
  });
}
