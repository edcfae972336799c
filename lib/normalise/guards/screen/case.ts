/** What is known of one edit: what training says of it, how it fits, and what sort of row it is in. */
import { sum } from "../../../base/collections.ts";
import type { Edit } from "../../../systems/edit.ts";
import type { Row } from "./row.ts";
import type { Lesson } from "./training.ts";

/** An edit, and what is known of it. */
export interface Case {
  row: Row;
  edit: Edit;
  /** As it is written, less any full stop. */
  written: string;
  /** In lower case. */
  from: string;
  to: string;
  lesson: Lesson;
  /** How much better the replacement goes with its neighbours than the text does, as log-odds. */
  support: number;
  /** How well the replacement alone does. */
  fit: number;
  setting: Setting;
}

/**
 * How likely a row is to need the model's edits: it is of another kind than the training set, a careful sentence of
 * that kind, other text of that kind, or such text with another fault in it.
 */
type Setting = "other" | "careful" | "own" | "hasty";

/** Whether an edit has the support that it needs, which is given for each setting. */
export const isSupported = (
  { setting, support }: Case,
  other: number,
  careful: number,
  own: number,
  hasty: number,
): boolean => support >= { other, careful, own, hasty }[setting];
export const NEVER = Infinity, ALWAYS = -Infinity;

/** Whether the row counts, for this lesson, as the model's own kind of text. */
function isOwn(row: Row, { start }: Edit, lesson: Lesson): boolean {
  // A tiny training set shows no kind of text, so its lessons hold anywhere and its guesses nowhere.
  if (row.training.isTiny) return lesson.count > 0;
  // A small one lacks most words of its own field, so another of its short forms vouches for the row.
  return row.isFamiliar || row.training.isSmall && lesson.isPlain && row.isHastyBeside(start);
}

export function caseOf(row: Row, edit: Edit): Case {
  const whole = row.tokens.slice(edit.start, edit.end).join(" "), to = edit.replacement.toLowerCase();
  const written = whole.replace(/(?<=\p{L}) ?\.$/u, ""), from = written.toLowerCase();
  const [lesson] = [whole.toLowerCase(), from].map((text) => row.training.lesson(text, to, edit)).sort((
    a,
    b,
  ) => b.count - a.count);
  const fit = sum(row.fit(edit, to)), gain = fit - sum(row.fit(edit, from));
  const setting = !isOwn(row, edit, lesson!)
    ? "other"
    : row.isHastyBeside(edit.start)
    ? "hasty"
    : row.isSentence
    ? "careful"
    : "own";
  // Elsewhere it is not enough that the text is unusual: the replacement must be usual.
  const support = setting === "other" ? Math.min(gain, fit) : gain;
  return { row, edit, written, from, to, lesson: lesson!, support, fit, setting };
}
