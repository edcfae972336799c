import assert from "node:assert/strict";
import { type CleanerOptions, loadCleaner, type TextModel } from "../../lib/normalise/mod.ts";
import { editsOf } from "../../lib/systems/edit.ts";
import { PLAIN_STYLE } from "../../lib/text/tokenise.ts";

/** A model that gives each token the label that `label` says, with confidence 0.6. */
export function modelOf(
  label: (token: string) => string | undefined,
  letterCase: "lower" | "cased" = "lower",
): TextModel {
  const verdict = (token: string) => ({ label: label(token) ?? token, confidence: 0.6, source: "test" });
  return {
    convention: { case: letterCase, placeholders: false },
    tokenStyle: PLAIN_STYLE,
    propose: (documents) =>
      Promise.resolve(documents.map(({ tokens }) => editsOf(tokens, tokens.map(verdict), letterCase))),
  };
}
export const table = (labels: Record<string, string>) => {
  const found = new Map(Object.entries(labels));
  return modelOf((token) => found.get(token.toLowerCase()));
};

/** Each case is an input and its result, or an input that must stay as it is. */
export async function check(cases: (string | [string, string])[], options: CleanerOptions = {}) {
  const pairs = cases.map((item) => typeof item === "string" ? [item, item] as const : item);
  const cleaned = await (await loadCleaner(options)).clean(pairs.map(([input]) => input));
  assert.deepEqual(cleaned.map(({ text }) => text), pairs.map(([, expected]) => expected));
}
