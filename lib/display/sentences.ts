import { LexnormError } from "../base/errors.ts";
import { inferCase, type LetterCase } from "../data/convention.ts";
import type { LabelledDocument } from "../data/document.ts";
import { misalignment } from "../evaluation/metrics.ts";
import { mark } from "./marks.ts";
import { HtmlOutput, type Output } from "./output.ts";
import { firstOf } from "./table.ts";

/** How `markEdits` judges and limits what it shows. */
export interface MarkOptions {
  /** The right labels of the same documents. With them, each edit is judged and each missed one is marked. */
  gold?: LabelledDocument | readonly LabelledDocument[];
  /** The most documents to show; 10 by default. */
  limit?: number;
  /** Whether a difference of case alone is an edit. By default it is read off the labels. */
  case?: LetterCase;
}

/**
 * Documents as running text with their edits marked: the token struck out and its label in bold.
 *
 * ```ts
 * console.log(markEdits({ tokens: ["ee", "fell"], labels: ["employee", "fell"] })); // [ee → employee] fell
 * ```
 */
export function markEdits(
  documents: LabelledDocument | readonly LabelledDocument[],
  options: MarkOptions = {},
): Output {
  const all = [documents].flat(), gold = options.gold && [options.gold].flat();
  const problem = misalignment(gold ?? all, all);
  if (problem) throw new LexnormError(`These documents can't be marked: ${problem}.`);
  const letterCase = options.case ?? inferCase(gold ?? all);
  const [shown, note] = firstOf(all, { limit: options.limit ?? 10 });
  const marked = shown.map(({ tokens, labels }, d) =>
    tokens.map((token, i) => mark(token, labels[i]!, gold?.[d]?.labels[i], letterCase))
  );
  const lines = (form: 0 | 1): string[] =>
    marked.map((tokens) => tokens.map((forms) => forms[form]).join(" "));
  return new HtmlOutput(
    [...lines(0), ...note ? [note] : []].join("\n"),
    [...lines(1), ...note ? [`<small>${note}</small>`] : []]
      .map((line) => `<p style="line-height:1.7;margin:0.4em 0">${line}</p>`).join(""),
  );
}
