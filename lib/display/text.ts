/** Every piece of text that is shown passes through here. Nothing that is scored or saved does. */
import { isSlur, LONG_WORD } from "../text/slurs.ts";

let masking = true;

/** Switches the masking of slurs in tables, sentences and figures off or on. It is on at first. */
export function setMasking(on: boolean): void {
  masking = on;
}

/**
 * Hides each slur but for its first letter, as every table, sentence and figure does.
 *
 * ```ts
 * console.assert(maskSlurs("check the retarder") === "check the retarder");
 * ```
 */
export function maskSlurs(text: string): string {
  if (!masking) return text;
  return text.replace(LONG_WORD, (word) => {
    const [first, ...rest] = word;
    return isSlur(word) ? first + "*".repeat(rest.length) : word;
  });
}

/** Text for a terminal: masked, on one line, and with no control character for the terminal to obey. */
export function asPlain(text: string): string {
  return maskSlurs(text).replace(/\p{Cc}/gu, " ");
}

/** Text for HTML and for Plotly, which reads its labels as HTML: `<SELF>` and `<3` stay as they are. */
export function asHtml(text: string): string {
  return asPlain(text).replace(/[&<>"$]/g, (character) => `&#${character.charCodeAt(0)};`);
}
