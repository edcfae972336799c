/**
 * Measures review by term: `deno run -A tools/measure_terms.ts [--test] [--rows 50] [--show] [FIELD...]`.
 * The first rows of each field's table are answered from the right forms, and given back as the dictionary.
 */
import { parseArgs } from "node:util";
import { commonest, countOf, mean } from "../lib/base/collections.ts";
import { errorsRemoved, wordsOf } from "../lib/evaluation/raw_text.ts";
import { type Pair, pairsIn } from "../lib/files/list_formats.ts";
import { sourceOf } from "../lib/files/source.ts";
import type { Cleaner } from "../lib/normalise/cleaner.ts";
import { UserDictionary } from "../lib/normalise/dictionary.ts";
import { loadCleaner } from "../lib/normalise/in_memory.ts";
import { withNumberSlots } from "../lib/normalise/number_patterns.ts";
import { type Term, termsOf, termsTable } from "../lib/normalise/terms/mod.ts";
import { Alignment } from "./alignment.ts";
import { type Field, loadFields } from "./fields.ts";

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

/** The share of a field's errors that are gone with these terms' table as the dictionary. */
export async function removedWith(terms: readonly Term[], cleaner: Cleaner, field: Field): Promise<number> {
  const dictionary = await pairsIn(sourceOf(termsTable(terms, "csv"), "terms.csv")), rows = [...field.right];
  const cleaned = await cleaner.withRules({ dictionary }).clean(rows.map(([row]) => field.texts[row]!));
  return errorsRemoved(
    rows.map(([row, right], i) => ({ raw: field.texts[row]!, cleaned: cleaned[i]!.text, right })),
  )
    .removed;
}

if (import.meta.main) {
  const { values, positionals: names } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: {
      test: { type: "boolean" },
      show: { type: "boolean" },
      rows: { type: "string", default: "50" },
    },
  });
  const fields = (await loadFields()).filter(({ name, use, texts, right }) =>
    [...right].some(([row, form]) => form !== texts[row]) &&
    use === (values.test ? "test" : "development") && (names.length === 0 || names.includes(name))
  );
  const line = (name: string, cells: readonly string[]): void =>
    console.log(name.padEnd(22) + cells.map((cell) => cell.padStart(14)).join(""));
  line("errors removed", ["no dictionary", "as it stands", "answered", "two columns"]);
  const all: number[][] = [];
  for (const field of fields) {
    const cleaner = await (await loadCleaner()).learn(field.texts),
      terms = await termsOf(field.texts, cleaner);
    const first = answered(terms.slice(0, Number(values.rows)), field);
    const scores: number[] = [];
    for (const table of [[], terms, first, first.map((term) => ({ ...term, variants: [] }))]) {
      scores.push(await removedWith(table, cleaner, field));
    }
    all.push(scores);
    line(field.name, scores.map((score) => score.toFixed(3)));
    for (const [i, { from, to, count, variants }] of values.show ? first.entries() : []) {
      console.log(
        `  ${count} ${from}: ${terms[i]!.to} => ${to}  ${variants.map(({ from }) => from).join(" ")}`,
      );
    }
  }
  line("mean", all[0]!.map((_, i) => mean(all.map((scores) => scores[i]!)).toFixed(3)));
}
