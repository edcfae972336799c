/** What the default model knows, and how that is counted from labelled documents and raw texts. */
import { countOf, sum } from "../../base/collections.ts";
import type { LabelledDocument } from "../../data/document.ts";
import { countLabels } from "../../data/label_counts.ts";
import { NgramCounter, type NgramTable } from "../../learn/ngrams.ts";
import { isAllCapitals } from "../../text/capitals.ts";
import { isSubsequence } from "../../text/edit_distance.ts";
import { englishWords } from "../../spelling/english.ts";
import { hasCapital, hasDigit, hasLetter } from "../../text/token_kinds.ts";
import { styledForms, tokenise, type TokenStyle } from "../../text/tokenise.ts";

/** Keeps `R&D`, `PO#12`, `a.m`, `.5` and `10"w` whole, since the model can't see spaces. */
export const DEFAULT_STYLE: TokenStyle = {
  leading: ".",
  inner: `"#&'-./`,
  trailing: "/",
  abbreviations: [],
  treebankQuotes: false,
};

/** A label that a token had, how often, and how often the token was right as it stood. */
export type Reading = [label: string, count: number, unchanged: number];

export interface Knowledge {
  /** The words of the raw texts and their pairs, each in its {@link countedForm}. */
  ngrams: NgramTable;
  /** Listed names, and words that the raw texts mostly write with a capital in mid-sentence; in lower case. */
  names: string[];
  readings: Map<string, Reading[]>;
  /** What the letter after a length stands for, as `h` in `8'h`. */
  dimensions: Map<string, string>;
}

/** A length with letters straight after it. */
export const MEASUREMENT = /^(\d[\d./'"-]*['"])([a-z]+)$/;

/** Lower case, and anything that starts with a digit as `0`. */
export function countedForm(token: string): string {
  return /^\.?\d/.test(token) ? "0" : token.toLowerCase();
}

/** Whether `short` is `long` with two or more letters left out, or is a sign. */
export function abbreviates(short: string, long: string): boolean {
  return !hasLetter(short) || long.length - short.length > 1 && isSubsequence(short.replace(/\W/g, ""), long);
}

export function learnKnowledge(
  labelled: readonly LabelledDocument[],
  texts: readonly string[],
  names: readonly string[],
): Knowledge {
  const documents = texts.map((text) => styledForms(text, tokenise(text, DEFAULT_STYLE), DEFAULT_STYLE));
  const counts = countOf(documents.flat().map(countedForm)), counter = new NgramCounter();
  // An unlisted word that occurs once is as likely a slip as a term, and codes are no help: neither is kept.
  const kept = (word: string): string =>
    englishWords().has(word) || word === "0" || counts.get(word)! > 1 && !hasDigit(word) ? word : " ";
  for (const tokens of documents) counter.add(tokens.map((token) => kept(countedForm(token))));
  return {
    ngrams: counter.table(2),
    names: [...new Set([...namesIn(documents), ...names.map(countedForm)])].filter((name) =>
      !englishWords().has(name)
    ),
    ...readingsIn(labelled),
  };
}

function namesIn(documents: readonly string[][]): string[] {
  const inside = documents.filter((tokens) => !isAllCapitals(tokens.join(" ")))
    .flatMap((tokens) => tokens.filter((_, i) => /^[a-z]+$/.test(tokens[i - 1] ?? "")));
  const all = countOf(inside.map(countedForm)),
    capitalised = countOf(inside.filter(hasCapital).map(countedForm));
  return [...capitalised].flatMap(([word, count]) => count > 1 && count > 0.7 * all.get(word)! ? word : []);
}

function readingsIn(documents: readonly LabelledDocument[]): Pick<Knowledge, "readings" | "dimensions"> {
  const readings = new Map<string, Reading[]>(), dimensions = new Map<string, string>();
  // The halves of a split word say nothing of either half alone.
  const unmerged = documents.map(({ tokens, labels }) => ({
    tokens,
    labels: labels.map((label, i) =>
      !label || labels[i + 1] === "" && hasLetter(tokens[i + 1]!) ? tokens[i]! : label
    ),
  }));
  for (const [token, labels] of countLabels(unmerged, "lower")) {
    const changes = [...labels].filter(([label]) => label !== token), suffix = MEASUREMENT.exec(token)?.[2];
    if (changes.length === 0) continue;
    if (suffix?.length === 1) dimensions.set(suffix, changes[0]![0].split(" ").at(-1)!);
    const unchanged = sum(labels.values()) - sum(changes.map(([, count]) => count));
    if (!hasDigit(token)) readings.set(token, changes.map(([label, count]) => [label, count, unchanged]));
  }
  return { readings, dimensions };
}
