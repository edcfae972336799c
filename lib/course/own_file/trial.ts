/** Does a model of the reader's own beat the default? Each row is judged by a model that did not learn from it. */
import { trainCleaner } from "../../annotate/corrections.ts";
import { quantile, range, sum, Vocabulary } from "../../base/collections.ts";
import type { Monitor } from "../../base/monitor.ts";
import { randomStream } from "../../base/random.ts";
import { alignTexts } from "../../data/formats/corrections/labels.ts";
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { table } from "../../display/table.ts";
import { errorsIn, errorsRemoved } from "../../evaluation/raw_text.ts";
import type { Correction } from "../../files/corrections.ts";
import { Cleaner } from "../../normalise/cleaner.ts";
import { lettersAndDigits } from "../../text/token_kinds.ts";
import { type CourseOptions, notebookPreset } from "../course.ts";
import { counted, remark } from "./pieces.ts";
import type { Reports } from "./reports.ts";

const FOLDS = 5;
const RESAMPLES = 2000;
/** With fewer rows, or fewer errors in them, nothing is compared. */
export const LEAST = { rows: 30, errors: 20 };
/** The bootstrap is too sure of a gap that rests on fewer rows than this. */
const LEAST_DIFFERING = 10;

/** How the reader's model stands to the default. */
export type TrialVerdict = "better" | "worse" | "unclear" | "too few";

/** What `compareWithDefault` found. */
export interface Trial {
  /** `better` and `worse` mean that the 95% interval of the gap leaves out zero. */
  verdict: TrialVerdict;
  /** The verdict in words, with its figures. */
  reason: string;
  /** The errors that each cleaner leaves, under the verdict. */
  table: Output;
}

/** How the ranker is trained on the corrections: by default at the notebooks' preset. */
export type TrialOptions = Pick<CourseOptions, "preset" | "settings" | "seed">;

/** The verdict on how many fewer errors the reader's model leaves in each row, by the paired bootstrap. */
export function verdictOn(gains: readonly number[]): Omit<Trial, "table"> {
  const random = randomStream(0, "trial"), gap = sum(gains);
  const gaps = range(RESAMPLES).map(() => sum(gains.map(() => gains[Math.floor(random() * gains.length)]!)));
  const [low, high] = [0.025, 0.975].map((share) => Math.round(quantile(gaps, share))) as [number, number];
  const interval = gap < 0 ? `${-high} to ${-low}` : `${low} to ${high}`,
    differing = gains.filter(Boolean).length;
  const found = `Your model leaves ${
    counted(Math.abs(gap), gap < 0 ? "more error" : "fewer error")
  } than the default`;
  if (differing < LEAST_DIFFERING) {
    return {
      verdict: "unclear",
      reason: `The two differ in only ${counted(differing, "row")}: too few to tell.`,
    };
  }
  const [verdict, advice]: [TrialVerdict, string] = low > 0
    ? ["better", "It is the better on your rows."]
    : high < 0
    ? ["worse", "Keep the default."]
    : ["unclear", "That could be chance, so keep the default or correct more rows."];
  return { verdict, reason: `${found} (95% interval: ${interval}). ${advice}` };
}

/** Each row's fold. Rows that differ only in capitals or punctuation share one, or a model would know the answer. */
export function foldsOf(rows: readonly Correction[]): number[] {
  const texts = new Vocabulary();
  return rows.map(({ raw }) => texts.add(lettersAndDigits(raw)) % FOLDS);
}

async function cleanedBy(cleaner: Cleaner, rows: readonly Correction[]): Promise<string[]> {
  return (await cleaner.clean(rows.map(({ raw }) => raw))).map(({ text }) => text);
}

async function cleanedOutOfFold(
  reports: Reports,
  rows: readonly Correction[],
  options: TrialOptions,
  monitor: Monitor,
): Promise<string[]> {
  const folds = foldsOf(rows), dictionary = await reports.dictionary(), cleaned: string[] = [];
  for (const fold of new Set(folds)) {
    using model = await trainCleaner(rows.filter((_, i) => folds[i] !== fold), {
      ...options,
      preset: options.preset ?? notebookPreset(),
      corpus: reports.texts,
      // The final training gives each notice once, and its learning curve.
      monitor: {
        signal: monitor.signal,
        progress: (progress) =>
          monitor.progress?.({
            ...progress,
            task: `Fold ${fold + 1} of ${FOLDS}: ${progress.task}`,
            curve: undefined,
          }),
      },
    });
    const places = range(rows.length).filter((i) => folds[i] === fold);
    const texts = await cleanedBy(new Cleaner(model, { dictionary }), places.map((i) => rows[i]!));
    places.forEach((place, i) => cleaned[place] = texts[i]!);
  }
  return cleaned;
}

async function run(reports: Reports, options: TrialOptions, monitor: Monitor): Promise<Trial> {
  const rows = await reports.corrections(), answered = await reports.cleaner();
  if (rows.length === 0) {
    const reason = `No row is corrected yet. Correct ${LEAST.rows} or more, and run this again.`;
    return { verdict: "too few", reason, table: remark(reason) };
  }
  const errorsOf = (texts: readonly string[]): number[] =>
    texts.map((text, i) => errorsIn(text, rows[i]!.right));
  const raw = rows.map((row) => row.raw), byDefault = await cleanedBy(answered, rows);
  const answers = answered.rules.dictionary?.length ? ", with your answers" : "";
  const texts = new Map([["none", raw], [
    "default",
    await cleanedBy(answered.withRules({ dictionary: [] }), rows),
  ]]);
  texts.set(`default${answers}`, byDefault);

  // A row that was put in other words teaches a model nothing.
  const usable =
    new Set(alignTexts(rows).documents.map(({ tokens }) => lettersAndDigits(tokens.join("")))).size;
  const errors = sum(errorsOf(raw));
  let found: Omit<Trial, "table"> = {
    verdict: "too few",
    reason: `Too few to tell: ${counted(usable, "row")} to learn from, with ${counted(errors, "error")}. ` +
      `It takes ${LEAST.rows} rows and ${LEAST.errors} errors to begin, and hundreds to show a small gap.`,
  };
  if (usable >= LEAST.rows && errors >= LEAST.errors) {
    const own = await cleanedOutOfFold(reports, rows, options, monitor), left = errorsOf(own);
    texts.set(`your model${answers}`, own);
    found = verdictOn(errorsOf(byDefault).map((count, i) => count - left[i]!));
  }
  const lines = [...texts].map(([cleaner, cleaned]) => {
    const { after, removed, worse } = errorsRemoved(rows.map((row, i) => ({ ...row, cleaned: cleaned[i]! })));
    return { cleaner, "errors left": after, "share removed": removed, "rows made worse": worse };
  });
  const note = `On ${counted(rows.length, "corrected row")}. An error is a word to add, drop or replace.`;
  return { ...found, table: table(lines, { title: found.reason, note, digits: 2 }) };
}

/**
 * Compares the default model with one that is trained on the reader's corrections, by five-fold cross-validation. Both
 * have the reader's dictionary, and both have read the file's raw texts.
 *
 * ```ts
 * const trial = await compareWithDefault(await openReports({ path: "reports.csv" }));
 * console.assert(trial.verdict === "too few");
 * ```
 */
export function compareWithDefault(reports: Reports, options: TrialOptions = {}): Promise<Trial> {
  return live((monitor) => run(reports, options, monitor));
}
