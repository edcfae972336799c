import { fold, type LetterCase } from "../data/convention.ts";
import { asHtml, asPlain } from "./text.ts";

const SHADES = { edit: "60,150,220", wrong: "230,159,0" };

function shaded(shade: keyof typeof SHADES, html: string): string {
  return `<span style="background-color:rgba(${SHADES[shade]},0.25);padding:1px 3px">${html}</span>`;
}

/** One token as plain text and as HTML. Words and signs carry the meaning, and colour only helps. */
export function mark(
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
