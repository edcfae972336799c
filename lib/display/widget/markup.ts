import { asHtml } from "../text.ts";

/** HTML that is safe to put in a page. */
export class Markup {
  constructor(readonly source: string) {}
}

/** What may stand in a gap of {@link html}. `false` and `undefined` stand for nothing. */
export type Piece = Markup | string | number | false | undefined | readonly Piece[];

function sourceOf(piece: Piece): string {
  if (piece instanceof Markup) return piece.source;
  if (typeof piece === "object") return piece.map(sourceOf).join("");
  if (typeof piece === "number") return String(piece);
  return piece ? asHtml(piece) : "";
}

/** A template of HTML. Text in its gaps is escaped and masked, so it stays text, in a quoted attribute too. */
export function html(fixed: TemplateStringsArray, ...pieces: readonly Piece[]): Markup {
  return new Markup(fixed.map((part, i) => part.replace(/\s*\n\s*/g, " ") + sourceOf(pieces[i])).join(""));
}

/** The pieces, with `separator` between them. */
export function joined(pieces: readonly Piece[], separator: Piece = " "): Markup {
  return html`${pieces.map((piece, i) => [i > 0 && separator, piece])}`;
}
