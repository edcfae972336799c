/** What the widgets over the reader's file draw alike. */
import { messageOf } from "../../base/errors.ts";
import { mark } from "../../display/marks.ts";
import { formatNumber } from "../../display/table.ts";
import { HtmlOutput, type Output } from "../../display/output.ts";
import { html, Markup, type Piece } from "../../display/widget/markup.ts";
import type { Span, TextEdit } from "../../normalise/text_edit.ts";

/** What stands for the reader's sentences in a still picture. */
export const NOT_SAVED: Markup =
  html`<p><small>Your sentences show only in the running lab, and are never saved in the
  notebook.</small></p>`;

/** A count with its noun, which takes an `s` unless there is one. */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count, 0)} ${noun}${count === 1 ? "" : "s"}`;
}

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

export function alert(error: unknown): Markup {
  return html`<p role="alert">${messageOf(error)}</p>`;
}

/** A cell's output of one sentence. */
export function remark(text: string): Output {
  return new HtmlOutput(text, html`<p>${text}</p>`.source);
}

/** A text with its edits marked. The `focus` is underlined, with any edit that touches it. */
export function markedText(text: string, edits: readonly TextEdit[], focus?: Span): Markup {
  const touches = ({ start, end }: Span): boolean => !!focus && start < focus.end && focus.start < end;
  const marks: (Span & { piece: Piece })[] = edits.map((edit) => (
    { ...edit, piece: new Markup(mark(edit.from, edit.to, undefined, "cased")[1]) }
  ));
  if (focus && !edits.some(touches)) marks.push({ ...focus, piece: text.slice(focus.start, focus.end) });
  let done = 0;
  const parts = marks.sort((a, b) => a.start - b.start).map(({ start, end, piece }) => {
    const before = text.slice(done, start);
    done = end;
    return [before, touches({ start, end }) ? html`<span class="focus">${piece}</span>` : piece];
  });
  return html`${parts}${text.slice(done)}`;
}
