/** Answers terms from a field's right forms, and scores the answers. */
import { commonest, countOf } from "../../lib/base/collections.ts";
import { type ErrorsRemoved, errorsRemoved, wordsOf } from "../../lib/evaluation/raw_text.ts";
import { type Pair, pairsIn } from "../../lib/files/list_formats.ts";
import { sourceOf } from "../../lib/files/source.ts";
import type { Cleaner } from "../../lib/normalise/cleaner.ts";
import { UserDictionary } from "../../lib/normalise/dictionary.ts";
import { withNumberSlots } from "../../lib/normalise/number_patterns.ts";
import { type Term, termsTable } from "../../lib/normalise/terms/mod.ts";
import { Alignment } from "../alignment.ts";
import type { Field } from "../fields.ts";

/** Gives each term the commonest right form of the places where it is found. One that is never found keeps its guess. */
export function answered(terms: readonly Term[], { texts, right }: Field): Term[] {
  const owners = terms.flatMap((term, i) =>
    [term, ...term.variants.filter(({ form }) => !form)].map(({ from }): Pair => [from, String(i)])
  );
  const dictionary = new UserDictionary(owners), votes = terms.map((): string[] => []);
  for (const [row, form] of right) {
    const text = texts[row]!;
    let alignment: Alignment | undefined, done = 0;
    for (const found of dictionary.find(text, () => true)) {
      if (found.start < done) continue;
      done = found.end;
      const answer = (alignment ??= new Alignment(text, form)).rightOf(found), term = terms[Number(found.to)];
      if (answer === undefined || !term) continue;
      const written = text.slice(found.start, found.end),
        isSame = String(wordsOf(answer)) === String(wordsOf(written));
      votes[Number(found.to)]!.push(
        isSame ? term.from : term.from.includes("<n>") ? withNumberSlots(answer) : answer,
      );
    }
  }
  return terms.map((term, i) => ({ ...term, to: commonest(countOf(votes[i]!), 1)[0]?.[0] ?? term.to }));
}

/** How well a field is cleaned with these terms' table as the dictionary. */
export async function scoreWith(
  terms: readonly Term[],
  cleaner: Cleaner,
  field: Field,
): Promise<ErrorsRemoved> {
  const dictionary = await pairsIn(sourceOf(termsTable(terms, "csv"), "terms.csv")), rows = [...field.right];
  const cleaned = await cleaner.withRules({ dictionary }).clean(rows.map(([row]) => field.texts[row]!));
  return errorsRemoved(
    rows.map(([row, right], i) => ({ raw: field.texts[row]!, cleaned: cleaned[i]!.text, right })),
  );
}
