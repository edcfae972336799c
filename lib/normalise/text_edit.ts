/** A stretch of a text, in UTF-16 offsets. */
export interface Span {
  /** Where it begins. */
  readonly start: number;
  /** Just past its last character. */
  readonly end: number;
}

/** One change to a raw text. */
export interface TextEdit extends Span {
  /** The text from `start` up to `end`. */
  readonly from: string;
  /** What takes the stretch's place. */
  readonly to: string;
  /** From 0 to 1. */
  readonly confidence: number;
  /** What proposed it, such as `dictionary` or `ranker`. */
  readonly source: string;
}

/** An edit before it is fitted into its line. */
export type Proposal = Omit<TextEdit, "from">;

/**
 * The text with these edits made. They come in order, and don't overlap.
 *
 * ```ts
 * console.assert(applyEdits("ee fell", [{ start: 0, end: 2, to: "employee" }]) === "employee fell");
 * ```
 */
export function applyEdits(text: string, edits: readonly Pick<TextEdit, "start" | "end" | "to">[]): string {
  let result = "", done = 0;
  for (const { start, end, to } of edits) {
    result += text.slice(done, start) + to;
    done = end;
  }
  return result + text.slice(done);
}

const ENDS_IN_WORD = /[\p{L}\p{N}\p{M}]$/u, STARTS_WITH_WORD = /^[\p{L}\p{N}]/u;

/**
 * Fits a replacement between its neighbours in a line. It gains a space where it would run into a word, as `#2` does
 * in `number 2`, and a deleted word takes its space with it. `previous` is the edit before it.
 */
export function fitted(line: string, edit: Proposal, previous?: TextEdit): TextEdit {
  let { start, end, to } = edit;
  const adjacent = previous?.end === start;
  const before = adjacent ? previous!.to : line.slice(Math.max(start - 2, 0), start);
  const wordBefore = ENDS_IN_WORD.test(before), wordAfter = STARTS_WITH_WORD.test(line.slice(end, end + 2));
  if (to !== "") {
    if (wordBefore && STARTS_WITH_WORD.test(to)) to = ` ${to}`;
    if (wordAfter && ENDS_IN_WORD.test(to)) to += " ";
  } else if (wordBefore && wordAfter) {
    to = " ";
  } else if (line[start - 1] === " " && !adjacent && !wordAfter) {
    start--;
  } else if (start === 0 && line[end] === " ") {
    end++;
  }
  return { start, end, from: line.slice(start, end), to, confidence: edit.confidence, source: edit.source };
}

/** The label that edits give each token of a text. An edit over several tokens merges them leftwards. */
export function labelsAfter(
  text: string,
  tokens: readonly Span[],
  edits: readonly Pick<TextEdit, "start" | "end" | "to">[],
): string[] {
  const labels: string[] = [];
  for (let next = 0; labels.length < tokens.length;) {
    const { start } = tokens[labels.length]!, inside = [];
    let last = labels.length;
    for (; edits[next] && edits[next]!.start < tokens[last]!.end; next++) {
      const edit = edits[next]!;
      while (tokens[last + 1] && tokens[last + 1]!.start < edit.end) last++;
      inside.push({
        start: Math.max(edit.start - start, 0),
        end: Math.max(edit.end - start, 0),
        to: edit.to,
      });
    }
    labels.push(applyEdits(text.slice(start, tokens[last]!.end), inside).trim());
    while (labels.length <= last) labels.push("");
  }
  return labels;
}
