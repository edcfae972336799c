/** A term's other forms, which one answer covers, and how a dictionary's file lists them. */
import { asSeen } from "./invisible.ts";
import { pluralOf, singularOf } from "./plural.ts";

/** The heading of the column that lists them. A file without it is read as plain pairs. */
export const VARIANTS_HEADING = "same answer for";

/** In a table with that column an empty answer is no answer, and this one deletes the term. */
export const DELETION = "(delete)";

/** Another way in which a term is written. */
export interface Variant {
  /** As it is written, in lower case. */
  from: string;
  /**
   * What it makes of the term's answer: `plural`, `one` (as in `1 minute`), or a text in which `*` stands for the
   * answer, such as `<n> *`. A misspelling has none, and takes the answer as it is.
   */
  form?: string;
}

/** What a variant becomes when its term has this answer. If the term is left alone, only a misspelling changes. */
export function answerFor({ from, form }: Variant, term: string, answer: string): string {
  if (form === undefined) return answer;
  if (answer.toLowerCase() === term.toLowerCase()) return from;
  if (form === "one") return `1 ${singularOf(answer.replace(/^<n> ?/i, ""))}`.trim();
  return form === "plural" ? pluralOf(answer) : form.replace("*", () => answer).trim();
}

/** A cell such as `scrbrr; scrbrs (plural)`. */
export function variantsCell(variants: readonly Variant[]): string {
  return variants.map(({ from, form }) => form === undefined ? from : `${from} (${form})`).join("; ");
}

/** The variants of a cell. Commas may stand for its semicolons. */
export function variantsIn(cell: string): Variant[] {
  return cell.split(/[;,]/).map((item) => item.trim()).filter(Boolean).map((item) => {
    const [, from, form] = /^(.+?) ?\((plural|one|[^()*]*\*[^()*]*)\)$/i.exec(item) ?? [];
    return from ? { from, form: form!.includes("*") ? form : form!.toLowerCase() } : { from: item };
  });
}

/** What the ways of writing one term have in common. */
export function termKey(term: string): string {
  return asSeen(term).normalize().toLowerCase().replaceAll("’", "'").trim().replace(/\s+/g, " ");
}

/** A term with its answer, and the variants that share it. */
export interface Answer {
  /** The term. */
  from: string;
  /** What replaces it. The term itself leaves it alone. */
  to: string;
  /** Its misspellings, plurals and the like. */
  variants: readonly Variant[];
}

/** The plain pairs that answers stand for. A term's own answer wins over one that it has as a variant. */
export function pairsOfAnswers(answers: readonly Answer[]): [from: string, to: string][] {
  const taken = new Set(answers.map(({ from }) => termKey(from)));
  return answers.flatMap(({ from, to, variants }) => {
    const pairs: [string, string][] = [[from, to]];
    for (const variant of variants) {
      if (!taken.has(termKey(variant.from))) pairs.push([variant.from, answerFor(variant, from, to)]);
      taken.add(termKey(variant.from));
    }
    return pairs;
  });
}
