/** A model's edits, as the entries that a dictionary would need to make them. */
import { termKey } from "../../files/variants.ts";
import { hasLetter } from "../../text/token_kinds.ts";
import { hasUnit } from "../guards/grammar.ts";
import { applyEdits, type TextEdit } from "../text_edit.ts";
import { keyOf, LONGEST_TERM, type Piece, piecesOf, POSSESSIVE } from "./pieces.ts";

/** A replacement that the model thought of, in the form of a key. */
export interface Reading {
  to: string;
  confidence: number;
  /** Whether cleaning makes it. If not, it was held back as too unsure. */
  isMade: boolean;
  /** Whether it takes the full stop after the term with it. */
  dropsStop?: boolean;
}

/** A piece or an edited stretch, with what the model makes of it. */
export interface Occurrence extends Piece {
  reading?: Reading;
  /** Whether the model calls it a word that it does not know. */
  isUnknown?: boolean;
}

type Change = Omit<TextEdit, "from" | "source">;

/** Each edit grown to whole pieces: one of `YOM` in `20YOM` is one of `20YOM`. Edits in one piece become one. */
function widened(text: string, edits: readonly TextEdit[], pieces: readonly Piece[]): Change[] {
  const groups: { start: number; end: number; edits: TextEdit[] }[] = [];
  let next = 0;
  for (const edit of edits) {
    let { start, end } = edit;
    while (pieces[next] && pieces[next]!.end <= edit.start) next++;
    for (let i = next; pieces[i] && pieces[i]!.start < edit.end; i++) {
      [start, end] = [Math.min(start, pieces[i]!.start), Math.max(end, pieces[i]!.end)];
    }
    const last = groups.at(-1);
    if (!last || edit.start >= last.end) groups.push({ start, end, edits: [edit] });
    else [last.end, last.edits] = [Math.max(last.end, end), [...last.edits, edit]];
  }
  return groups.map(({ start, end, edits }) => ({
    start,
    end,
    to: applyEdits(
      text.slice(start, end),
      edits.map((edit) => ({ start: edit.start - start, end: edit.end - start, to: edit.to })),
    ),
    confidence: Math.min(...edits.map(({ confidence }) => confidence)),
  }));
}

function occurrenceOf(text: string, { start, end, to }: Change, reading: Omit<Reading, "to">): Occurrence[] {
  // One of something is singular, so `1 min` is not `min`, nor `1ft` `<n>ft`.
  if (hasUnit(to) && /(?<![\p{L}\d.,:/-])1 $/u.test(text.slice(Math.max(start - 3, 0), start))) {
    [start, to] = [start - 2, `1 ${to}`];
  }
  const written = text.slice(start, end);
  if (written === "" || written.length > LONGEST_TERM || termKey(written) === termKey(to)) return [];
  // Where the model reads a digit as letters, as in `2day`, no pattern stands for the edit.
  const isPattern = hasLetter(written) && String(written.match(/\d+/g)) === String(to.match(/\d+/g)) &&
    !(/^1 ?\p{L}+$/u.test(written) && hasUnit(to));
  const [key, answer] = [written, to].map(isPattern ? keyOf : termKey) as [string, string];
  return [{ start, end, key, reading: { ...reading, to: answer } }];
}

/** The edits of a text as occurrences: that of `lac/abr` as two. */
export function readingsOf(
  text: string,
  pieces: readonly Piece[],
  edits: readonly TextEdit[],
  isMade: boolean,
): Occurrence[] {
  return widened(text, edits, pieces).flatMap((change) => {
    const whole = text.slice(change.start, change.end), { confidence } = change;
    const start = change.start + whole.length - whole.trimStart().length;
    let from = whole.trim(), to = change.to.trim();
    // A dictionary can't tell the stop of a short form from that of a sentence, so the stop is no part of the term.
    const hasStop = /[^.]\.$/.test(from), dropsStop = hasStop && !to.endsWith(".");
    if (hasStop) [from, to] = [from.slice(0, -1), to.replace(/\.$/, "")];
    if (POSSESSIVE.test(from) && POSSESSIVE.test(to)) [from, to] = [from.slice(0, -2), to.slice(0, -2)];
    const parts = /[\s-]/.test(from) ? [] : piecesOf(from), answers = to.split("/");
    const isSplit = parts.length > 1 && parts.length === answers.length;
    return (isSplit ? parts : [[0, from.length] as const]).flatMap(([first, last], i) =>
      occurrenceOf(text, {
        start: start + first,
        end: start + last,
        to: isSplit ? answers[i]! : to,
        confidence,
      }, {
        confidence,
        isMade,
        dropsStop: dropsStop && last === from.length,
      })
    );
  });
}
