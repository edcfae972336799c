/** A text with its edits marked in it. */
import type { Span } from "../../normalise/text_edit.ts";
import type { ShownCell } from "../protocol.ts";
import { element } from "./dom.ts";

const CONTEXT_CHARACTERS = 18;

/** The old words struck out, and the new ones after them. */
export function editMark(from: string, to: string, className = ""): HTMLElement {
  const mark = element("span", { className: `edit ${className}` }, element("del", {}, from.trim()));
  if (to.trim()) mark.append(" ", element("ins", {}, to.trim()));
  return mark;
}

/** A cell's text or a part of it, with its edits and the term that is being asked about. */
export function markedText(
  { text, edits, asked }: ShownCell,
  part: Span = { start: 0, end: text.length },
): (Node | string)[] {
  const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
  const marks = [
    ...edits.map((edit) => {
      const isAsked = asked.some((span) => overlap(span, edit));
      const mark = editMark(
        edit.from,
        edit.to,
        edit.source === "dictionary" ? "yours" : isAsked ? "asked" : "",
      );
      // The spaces that an edit takes or adds stand outside its mark.
      const spaceAt = (side: RegExp): string => side.test(edit.from) || side.test(edit.to) ? " " : "";
      return { ...edit, nodes: [spaceAt(/^\s/), mark, spaceAt(/\s$/)] };
    }),
    ...asked.filter((span) => !edits.some((edit) => overlap(span, edit)))
      .map((span) => ({ ...span, nodes: [element("mark", {}, text.slice(span.start, span.end))] })),
  ].sort((a, b) => a.start - b.start);
  const pieces: (Node | string)[] = [];
  let done = part.start;
  for (const { start, end, nodes } of marks) {
    if (start < done || start >= part.end) continue;
    pieces.push(text.slice(done, start), ...nodes);
    done = end;
  }
  return [
    part.start > 0 ? "… " : "",
    ...pieces,
    text.slice(done, part.end),
    part.end < text.length ? "\u00a0…" : "",
  ];
}

/** Some whole words round the first place of the term that is asked about. */
export function partRoundTerm({ text, asked: [place] }: ShownCell): Span {
  const { start, end } = place ?? { start: 0, end: 0 }, after = text.indexOf(" ", end + CONTEXT_CHARACTERS);
  return {
    start: start > CONTEXT_CHARACTERS ? text.lastIndexOf(" ", start - CONTEXT_CHARACTERS) + 1 : 0,
    end: after < 0 ? text.length : after,
  };
}
