/** Grows the default model's trees, and calibrates them on fields that they were not grown on. */
import { boost, type BoostOptions, type Question, softmaxOrNone } from "../../lib/learn/boosting.ts";
import { fitCalibration, type Outcome } from "../../lib/learn/calibration.ts";
import { type Forest, forestSum } from "../../lib/learn/forest.ts";
import type { Knowledge } from "../../lib/normalise/default_model/knowledge.ts";
import type { Weights } from "../../lib/normalise/default_model/model.ts";
import type { Field } from "../fields.ts";
import { type Example, examplesOf } from "./examples.ts";

/** Each leaf must hold many examples, so that it speaks for many words. */
const TREES = { maxLeaves: 20, l2: 10, featureShare: 0.5, sampleBelow: 0.15, bins: 48 };
const BY_WORD: BoostOptions = { ...TREES, trees: 60, rate: 0.2, maxDepth: 4, minWeight: 25 };
const BY_PLACE: BoostOptions = { ...TREES, trees: 80, rate: 0.12, maxDepth: 5, minWeight: 20, prior: 0 };
/** Below this, a proposal is too unlikely to matter to the calibration. */
const MIN_CALIBRATED = 0.05;

/** Fields of one kind are left out together, so that each is new to the trees that are measured on it. */
const GROUPS: readonly RegExp[] = [
  /^(injuries|emergency_room|help_desk|food)/,
  /^(rail|vehicle|pipeline|correct)/,
  /^(air|dispatch|insurance|building)/,
  /^(work_orders|excavator)/,
  /^(mine_reports_2|sample)/,
];

async function grow(examples: readonly Example[], options: BoostOptions): Promise<Forest> {
  const all = examples.flatMap(({ rows }) => rows), width = all[0]!.length;
  const values = new Float32Array(all.length * width);
  all.forEach((row, r) => values.set(row, r * width));
  let start = 0;
  const questions = examples.map(({ rows: { length: size }, answer }): Question => ({
    start: (start += size) - size,
    size,
    answer,
  }));
  const { expectations: _, ...forest } = await boost({ values, width }, questions, options);
  return forest;
}

/** The mine reports have conventions of their own, which the model is to keep. So one half of them is never left out. */
function halvesOf(field: Field): Field[] {
  return [1, 2].map((half) => ({
    ...field,
    name: `${field.name}_${half}`,
    right: new Map([...field.right].filter(([row]) => row % 2 === half - 1)),
  }));
}

export class Trainer {
  readonly #ofWords = new Map<Field, Example[]>();
  readonly #fields: readonly Field[];

  constructor(fields: readonly Field[], private readonly knowledge: Knowledge) {
    this.#fields = fields.filter(({ use }) => use === "development").flatMap((field) =>
      field.name === "mine_reports" ? halvesOf(field) : field
    );
  }

  /** The groups of fields that are left out in turn. */
  get groups(): Field[][] {
    return GROUPS.map((group) => this.#fields.filter(({ name }) => group.test(name)));
  }

  /** Uncalibrated weights from every field but these. */
  async without(left: readonly Field[]): Promise<Weights> {
    const { knowledge } = this, fields = this.#fields.filter((field) => !left.includes(field));
    const ofWords = fields.flatMap((field) =>
      this.#ofWords.getOrInsertComputed(field, () => examplesOf(field, { knowledge }))
    );
    const byWord = await grow(ofWords, BY_WORD);
    const byPlace = await grow(fields.flatMap((field) => examplesOf(field, { knowledge, byWord })), BY_PLACE);
    return { byWord, byPlace, calibration: fitCalibration([]) };
  }

  /** How sure these weights are of each likely edit in the fields, and whether it is right. */
  outcomes({ byWord, byPlace }: Weights, fields: readonly Field[]): Outcome[] {
    return fields.flatMap((field) => examplesOf(field, { knowledge: this.knowledge, byWord, natural: true }))
      .flatMap(
        ({ rows, answer }) => {
          const chances = softmaxOrNone(Float64Array.from(rows, (row) => row[0]! + forestSum(byPlace, row)));
          const confidence = Math.max(...chances);
          return confidence < MIN_CALIBRATED
            ? []
            : { confidence, correct: chances.indexOf(confidence) === answer };
        },
      );
  }
}
