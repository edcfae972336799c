/** Scores a cleaner on a tokenised dataset, by turning its documents back into running text. */
import type { LabelledDocument } from "../lib/data/document.ts";
import type { Cleaner } from "../lib/normalise/cleaner.ts";
import { labelsAfter, type Span } from "../lib/normalise/text_edit.ts";

/** Tokens as a person would type them, and where each one lies. */
export function detokenise(tokens: readonly string[]): { text: string; spans: Span[] } {
  let text = "";
  const spans = tokens.map((token, i) => {
    const previous = tokens[i - 1];
    const joins = previous === undefined || /^([.,;:!?)%']|''|\.\.+)$/.test(token) ||
      /^(\(|``|\$)$/.test(previous) ||
      previous === "#" && /^\d/.test(token);
    const start = text.length + (joins ? 0 : 1);
    text += (joins ? "" : " ") + token.replace(/^(``|'')$/, '"');
    return { start, end: text.length };
  });
  return { text, spans };
}

/** The documents with the labels that cleaning them as running text implies. */
export async function predictAsText(
  cleaner: Cleaner,
  documents: readonly LabelledDocument[],
): Promise<LabelledDocument[]> {
  const typed = documents.map(({ tokens }) => detokenise(tokens));
  const cleaned = await cleaner.clean(typed.map(({ text }) => text));
  return documents.map(({ tokens }, d) => {
    const labels = labelsAfter(typed[d]!.text, typed[d]!.spans, cleaned[d]!.edits);
    return { tokens, labels: labels.map((label, i) => label === '"' ? tokens[i]! : label) };
  });
}

/** How many edits in 1,000 tokens the cleaner makes to the documents' corrected text. */
export async function needlessEdits(
  cleaner: Cleaner,
  documents: readonly LabelledDocument[],
): Promise<number> {
  const corrected = documents.map(({ labels }) =>
    labels.flatMap((label) => label.split(" ")).filter(Boolean)
  );
  const cleaned = await cleaner.clean(corrected.map((tokens) => detokenise(tokens).text));
  return 1000 * cleaned.flatMap(({ edits }) => edits).length / corrected.flat().length;
}
