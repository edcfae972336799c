/** What a widget is: some controls, and a function from their values to HTML. The same one runs in a kernel or a page. */
import { html, type Markup, type Piece } from "./markup.ts";

/** The most characters in a text box. */
export const MAX_TEXT = 500;
/** The most characters in a drawing's entry. */
export const MAX_ENTRY = 4000;
/** The largest file that a widget takes. */
export const MAX_FILE_MEGABYTES = 100;

/** A file on its way to or from the browser. */
export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** The value of each control by its name, with `width` in pixels, and whatever a button has just sent. */
export type Values = Readonly<Record<string, string | undefined>>;

export interface Control {
  name: string;
  label: string;
  /** A `line` is a text box across the whole width. A `slider` runs from 0 to 1. */
  kind: "text" | "line" | "slider" | "choice";
  /** By default empty, or a choice's first option. */
  value?: string;
  /** Of a choice: each value, with the words that stand for it. */
  options?: readonly (readonly [value: string, label: string])[];
}

export interface View {
  title: string;
  controls: readonly Control[];
  /** The browser asks again at each change of a control, and twice a second while the answer has a `<progress>`. */
  draw(values: Values): Markup | Promise<Markup>;
  /** What a saved notebook holds in place of the first drawing. */
  still?(values: Values): Markup | Promise<Markup>;
  /** Takes a file from the drawing's `filePicker`. The browser then asks for a new drawing. */
  receive?(file: NamedBytes): Promise<void>;
  /** Gives the file of a `saveButton`. */
  file?(name: string): Promise<NamedBytes>;
}

export function firstValues({ controls }: View): Values {
  return Object.fromEntries(
    controls.map(({ name, value, options }) => [name, value ?? options?.[0]?.[0] ?? ""]),
  );
}

function fieldOf({ name, kind, value = "", options = [] }: Control): Markup {
  if (kind === "choice") {
    const items = options.map(([each, label]) =>
      html`<option value="${each}" ${each === value && "selected"}>${label}</option>`
    );
    return html`<select name="${name}">${items}</select>`;
  }
  return kind === "slider"
    ? html`<input name="${name}" type="range" min="0" max="1" step="0.01" value="${value}">`
    : html`
      <input name="${name}" type="text" size="8" value="${value}" maxlength="${MAX_TEXT}" autocomplete="off"
        autocapitalize="off" spellcheck="false">
    `;
}

/** A view with its controls, which stay disabled until a script brings them to life. */
export async function frameOf(view: View): Promise<Markup> {
  const values = firstValues(view), drawing = await (view.still ? view.still(values) : view.draw(values));
  const fields = view.controls.map((control) =>
    html`
      <label class="${control.kind}"><span>${control.label}</span> ${fieldOf(control)}</label>
    `
  );
  return html`
    <fieldset disabled>
      <legend><b>${view.title}</b></legend>
      <div class="controls">${fields}</div>
      <div class="drawing" tabindex="-1">${drawing}</div>
      <p class="status" role="status">A still picture. Run this cell in the lab to use it.</p>
    </fieldset>
  `;
}

/**
 * A button that gives a control a value or, if there is no control of that name, sends the value once. After it is
 * pressed, the keyboard's focus goes to whatever then has the same `key`.
 */
export function button(label: Piece, name: string, value: string | number, key = `${name} ${value}`): Markup {
  return html`
    <button type="button" data-name="${name}" data-value="${value}"
      data-key="${key}">${label}</button>
  `;
}

/** A table whose first row is its headings. */
export function grid([headings = [], ...rows]: readonly (readonly Piece[])[]): Markup {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  const head = headings.map((heading) => html`<th>${heading}</th>`);
  return html`
    <div class="grid">
      <table>
        <thead>
          <tr>${head}</tr>
        </thead>
        <tbody>${body}</tbody>
      </table>
    </div>
  `;
}
