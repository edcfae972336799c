/**
 * Measures review by term: `deno run -A tools/measure_terms.ts [--test] [--rows 50]`, with `LEXNORM_MIRROR` set.
 * The first rows of each field's table are answered from the right forms, and given back as the dictionary. The terms
 * of a development field are ordered by weights that were fitted without it and the fields of its kind.
 */
import { parseArgs } from "node:util";
import { mean } from "../lib/base/collections.ts";
import { SHIPPED_WEIGHTS, type Weights } from "../lib/normalise/terms/chance.ts";
import { termsOfSurvey } from "../lib/normalise/terms/terms_of.ts";
import { loadFields } from "./fields.ts";
import { answered, scoreWith } from "./terms/reviewer.ts";
import { type Trial, trialsOf } from "./terms/trials.ts";
import { type Example, examplesOf, fit } from "./terms/weights.ts";

const KINDS = [
  /^(injuries|emergency|help|food)/,
  /^(rail|vehicle|pipeline)/,
  /^(air|dispatch|insurance|building)/,
  /^(work_orders|excavator)/,
  /^/,
];
const HEADINGS = ["no dictionary", "as it stands", "answered", "two columns", "worse: none", "as it stands"];

const { values } = parseArgs({
  args: Deno.args,
  options: { test: { type: "boolean" }, rows: { type: "string", default: "50" } },
});
const trials = await trialsOf((await loadFields()).filter(({ use }) => (use === "test") === !!values.test));
const kindOf = ({ field }: Trial): number => KINDS.findIndex((kind) => kind.test(field.name));

async function weightsForEachKind(): Promise<Weights[]> {
  if (values.test) return KINDS.map(() => SHIPPED_WEIGHTS);
  const examples: Example[][] = [];
  for (const { field, cleaner, survey } of trials) examples.push(await examplesOf(field, cleaner, survey));
  return KINDS.map((_, kind) => fit(examples.filter((_, i) => kindOf(trials[i]!) !== kind).flat()));
}

/** The errors removed with each table, and the share of rows that the first two make worse. */
async function figuresOf({ field, cleaner, survey }: Trial, weights: Weights): Promise<number[]> {
  const terms = termsOfSurvey(survey, [], weights),
    first = answered(terms.slice(0, Number(values.rows)), field);
  const scores = [];
  for (const table of [[], terms, first, first.map((term) => ({ ...term, variants: [] }))]) {
    scores.push(await scoreWith(table, cleaner, field));
  }
  return [
    ...scores.map(({ removed }) => removed),
    ...scores.slice(0, 2).map(({ worse, rows }) => worse / rows),
  ];
}

const print = (name: string, cells: readonly (string | number)[]): void =>
  console.log(
    name.padEnd(22) +
      cells.map((cell) => (typeof cell === "number" ? cell.toFixed(3) : cell).padStart(15)).join(""),
  );

const weights = await weightsForEachKind();
for (const [isForgetful, some] of Map.groupBy(trials, (trial) => trial.isForgetful)) {
  print(isForgetful ? "\nforgetful model" : "shipped model", HEADINGS);
  const figures = new Map<Trial, number[]>();
  for (
    const trial of some.filter(({ field }) =>
      [...field.right].some(([row, form]) => form !== field.texts[row])
    )
  ) {
    print(trial.field.name, figures.getOrInsert(trial, await figuresOf(trial, weights[kindOf(trial)]!)));
  }
  for (const [isInvented, rows] of Map.groupBy(figures, ([{ field }]) => field.isInvented)) {
    print(
      `mean of the ${isInvented ? "invented" : "real"}`,
      HEADINGS.map((_, i) => mean(rows.map(([, row]) => row[i]!))),
    );
  }
}
