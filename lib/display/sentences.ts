import { LexnormError } from "../base/errors.ts";
import { fold, inferCase, type LetterCase } from "../data/convention.ts";
import type { LabelledDocument } from "../data/document.ts";
import { misalignment } from "../evaluation/metrics.ts";
import { HtmlOutput, type Output } from "./output.ts";
import { firstOf } from "./table.ts";
import { asHtml, asPlain } from "./text.ts";

export interface MarkOptions {
  /** The right labels of the same documents. With them, each edit is judged and each missed one is marked. */
  gold?: LabelledDocument | readonly LabelledDocument[];
  /** The most documents to show; 10 by default. */
  limit?: number;
  /** Whether a difference of case alone is an edit. By default it is read off the labels. */
  case?: LetterCase;
}

const SHADES = { edit: "60,150,220", wrong: "230,159,0" };

function shaded(shade: keyof typeof SHADES, html: string): string {
  return `<span style="background-color:rgba(${SHADES[shade]},0.25);padding:1px 3px">${html}</span>`;
}

/** One token as plain text and as HTML. Words and signs carry the meaning, and colour only helps. */
function mark(
  token: string,
  label: string,
  right: string | undefined,
  letterCase: LetterCase,
): [string, string] {
  const differ = (a: string, b: string): boolean => fold(a, letterCase) !== fold(b, letterCase);
  const changed = differ(token, label), wrong = right !== undefined && differ(label, right);
  if (!changed && !wrong) return [asPlain(token), asHtml(token)];
  const plain = changed ? `${token} → ${label || "∅"}` : token;
  const html = changed ? `<del>${asHtml(token)}</del>${label && ` <b>${asHtml(label)}</b>`}` : asHtml(token);
  if (!wrong) return [`[${asPlain(plain)}]`, shaded("edit", html)];
  const verdict = `✗ ${changed ? "should be" : "missed"}: ${right || "∅"}`;
  return [
    `[${asPlain(`${plain} ${verdict}`)}]`,
    shaded("wrong", `${html} <small>${asHtml(verdict)}</small>`),
  ];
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
