/** What a drawing may hold to take an answer by keyboard, and to take or give a file. */
import { html, Markup, type Piece } from "./markup.ts";
import { MAX_ENTRY, MAX_FILE_MEGABYTES } from "./view.ts";

/** Escaped but not masked, since what the box holds comes back as the reader's answer. */
function verbatim(text: string): Markup {
  return new Markup(text.replace(/[&<>"$]/g, (mark) => `&#${mark.charCodeAt(0)};`));
}

/** A drawing's one text box. A button that is pressed sends what it holds, as `entry`. */
export function entry(label: string, value: string, { rows = 1 }: { rows?: number } = {}): Markup {
  const shared =
    html`data-entry data-key="entry" aria-label="${label}" maxlength="${MAX_ENTRY}" autocomplete="off"
    autocapitalize="off" spellcheck="false"`;
  return rows === 1
    ? html`<input type="text" ${shared} value="${verbatim(value)}">`
    : html`<textarea ${shared} rows="${rows}">${verbatim(value)}</textarea>`;
}

/**
 * A button after an entry, which `keys`, such as `Shift+Enter`, press from within that. It sends `value` under its
 * `name`, and the keyboard's focus goes back to the entry.
 */
export function keyButton(label: string, keys: string, name: string, value: string | number): Markup {
  const shown = keys.replace("Control", "Ctrl").replace("ArrowUp", "↑").replace("ArrowDown", "↓");
  return html`
    <button type="button" data-name="${name}" data-value="${value}" data-key="entry"
      aria-keyshortcuts="${keys}">${label} <kbd aria-hidden="true">${shown}</kbd></button>
  `;
}

/** Takes a file that is picked, or dropped anywhere on the widget, for the view's `receive`. */
export function filePicker(label: string): Markup {
  return html`<label class="drop">${label}
    <input type="file" data-key="file" data-megabytes="${MAX_FILE_MEGABYTES}"></label>`;
}

/** Has the browser save what the view's `file` gives for this name. */
export function saveButton(label: Piece, name: string): Markup {
  return html`<button type="button" data-file="${name}" data-key="file ${name}">${label}</button>`;
}
