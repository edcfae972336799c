/** From a chosen candidate to the stretch of text that it replaces, and the words that go there. */
import type { Span } from "../text_edit.ts";
import type { Knowledge } from "./knowledge.ts";
import { numberBefore, type Place } from "./places.ts";
import type { Candidate } from "./candidate.ts";
import type { Row } from "./row.ts";
import { Capitals } from "./scan.ts";
import { Kind } from "./words.ts";

export interface Wording extends Span {
  to: string;
  source: string;
}

function sourceOf({ route, text }: Candidate, written: string): string {
  if (route === "merge") return "split word";
  if (route === "run-on") return "punctuation";
  if (route === "measurement") return route;
  if (route === "slip" || route === "split") return "spelling";
  const isShort = !/[a-z]/.test(written) ||
    text.replace(/\W/g, "").length > written.replace(/\W/g, "").length + 1;
  return isShort ? "abbreviation" : "spelling";
}

/** Whether the sentence goes on after an abbreviation's full stop, which can then be dropped. */
function continues(row: Row, next: number, { words }: Candidate, { reports }: Knowledge): boolean {
  const word = row.wordAt(next), capitals = row.capitals(next);
  if (word.kind === Kind.number || word.text === ",") return true;
  if (!word.isLetters) return false;
  if (row.isMixedCase && capitals === Capitals.none) return true;
  // A form that writers seldom give a stop, such as `ee`, has none of its own.
  const { inReports } = row.wordAt(next - 2), stop = reports.idOf(".");
  if (reports.count(inReports) > 100 + 10 * reports.pairCount(inReports, stop)) return false;
  const opens = reports.association(stop, word.inReports);
  const follows = reports.association(words.at(-1)!.inReports, word.inReports);
  return capitals === Capitals.none ? opens <= 0 || follows > opens : follows > Math.max(opens, 0) + 2;
}

/** A number that touches the word is part of the edit, so that `20yom` is one. */
export function wordingOf(
  row: Row,
  { first, last }: Place,
  candidate: Candidate,
  knowledge: Knowledge,
): Wording {
  const { starts, ends, text } = row,
    word = row.wordAt(first),
    number = word.isMark ? -1 : numberBefore(row, first);
  let start = starts[first]!, end = ends[last]!, to = candidate.text;
  const source = sourceOf(candidate, text.slice(start, end).toLowerCase());
  if (number >= 0) [start, to] = [starts[number]!, `${text.slice(starts[number]!, start)} ${to}`];
  if (word.isLetters && row.touching(last, 1).kind === Kind.number) {
    [end, to] = [ends[last + 1]!, `${to} ${text.slice(end, ends[last + 1]!)}`];
  } else if (
    // An acronym takes no full stop, so one after it ends the sentence.
    source === "abbreviation" && !word.isMark && (candidate.words.length === 1 || word.text.includes(".")) &&
    row.isStopped(last) && continues(row, last + 2, candidate, knowledge)
  ) end = ends[last + 1]!;
  return { start, end, to, source };
}
