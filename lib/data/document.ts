/**
 * A tokenised text. A label is its token's canonical text: equal to the token when nothing changes, empty when the
 * token is deleted or merged leftwards, and with spaces when it splits.
 */
export interface Document {
  /** Its words and marks, in order. */
  readonly tokens: readonly string[];
  /** One for each token, where it is labelled. */
  readonly labels?: readonly string[];
}

/** A document whose right forms are known, or predicted. */
export interface LabelledDocument extends Document {
  /** One for each token. */
  readonly labels: readonly string[];
}

/**
 * Every token of the documents with its label.
 *
 * ```ts
 * const gold = [{ tokens: ["ee", "fell"], labels: ["employee", "fell"] }];
 * console.assert(pairsOf(gold).join(" ") === "ee,employee fell,fell");
 * ```
 */
export function pairsOf(documents: readonly LabelledDocument[]): [token: string, label: string][] {
  return documents.flatMap(({ tokens, labels }) =>
    tokens.map((token, i): [string, string] => [token, labels[i]!])
  );
}

/** The document as canonical running text, its tokens one space apart. */
export function canonicalText({ labels }: LabelledDocument): string {
  return labels.filter((label) => label !== "").join(" ");
}

/** Changes every token and label in the same way. */
export function mapDocument(document: LabelledDocument, change: (text: string) => string): LabelledDocument {
  return {
    tokens: document.tokens.map((text) => change(text)),
    labels: document.labels.map((text) => change(text)),
  };
}
