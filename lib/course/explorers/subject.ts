/** Turns a run, a model or a list of predictions into labels, with the documents to judge them by. */
import { LexnormError, quote } from "../../base/errors.ts";
import type { Monitor } from "../../base/monitor.ts";
import { DATASET_NAMES } from "../../data/catalogue.ts";
import { fold, type LetterCase } from "../../data/convention.ts";
import { type DatasetChoice, developmentSplit, loadDataset } from "../../data/dataset.ts";
import type { LabelledDocument } from "../../data/document.ts";
import type { Judge } from "../../evaluation/error_rows.ts";
import { score } from "../../evaluation/metrics.ts";
import { predictionsOf, type RunRecord, type Stage } from "../../experiments/record.ts";
import { listRuns } from "../../experiments/store.ts";
import { Model } from "../../models/model.ts";
import type { Config } from "../../models/recipe.ts";
import { Normaliser } from "../../systems/normaliser.ts";

/** What an explorer looks into: a run or its id, a model or any other normaliser, or predicted documents. */
export type Subject = RunRecord | string | Normaliser | readonly LabelledDocument[];

/** Where a subject's documents come from. */
export interface SubjectOptions {
  /** The dataset to score on. A run or a model names its own, unless that is the reader's. */
  dataset?: DatasetChoice;
  /** Of a run or a model: the post-processors to apply. By default, none. */
  stage?: Stage;
}

export type Opened = Exclude<Subject, string>;

export function isRun(value: unknown): value is RunRecord {
  return typeof value === "object" && value !== null && "predictions" in value && "config" in value;
}

export async function runWithId(id: string): Promise<RunRecord> {
  const run = (await listRuns()).findLast((run) => run.id === id);
  if (run) return run;
  throw new LexnormError(
    `No stored run has the id ${quote(id)}. A run's id is the name of its record's file.`,
  );
}

/** Looks an id up, and refuses what is no subject. */
export async function open(subject: Subject): Promise<Opened> {
  if (typeof subject === "string") return await runWithId(subject);
  if (isRun(subject) || subject instanceof Normaliser) return subject;
  if (Array.isArray(subject) && subject.every((document) => Array.isArray(document?.tokens))) return subject;
  throw new LexnormError("Expected a run, a run's id, a model or predicted documents. Is an await missing?");
}

export function configOf(subject: Opened): Config | undefined {
  return isRun(subject) ? subject.config : subject instanceof Model ? subject.info.config : undefined;
}

/** The dataset that was given, or else the first of the catalogue that a subject names. */
export function datasetFor(subjects: readonly Opened[], { dataset }: SubjectOptions): DatasetChoice {
  const names = subjects.map((subject) => configOf(subject)?.dataset);
  const found = dataset ?? names.find((name) => DATASET_NAMES.some((known) => known === name));
  if (found) return found;
  throw new LexnormError("This names no dataset of the catalogue. Give its dataset too, as { dataset }.");
}

/** Whether the subjects are scored on the development split, as runs made with `dev` are. */
export function isDevelopment(subjects: readonly Opened[]): boolean {
  const splits = new Set(subjects.filter(isRun).map(({ config }) => config.split));
  if (splits.size < 2) return splits.has("dev");
  throw new LexnormError("One run was scored on the test set and the other on the development split.");
}

/** A record holds no text, so the sign that these are its documents is that they give its scores again. */
export function checkedPredictions(
  run: RunRecord,
  gold: readonly LabelledDocument[],
  stage?: Stage,
): LabelledDocument[] {
  const { paper, err } = score(gold, predictionsOf(run, gold), { case: caseOf(run) }),
    stored = run.scores.model;
  if (Math.abs(paper.f1 - stored.paper.f1) + Math.abs(err - stored.err) > 1e-9) {
    throw new LexnormError(`These are not the documents that the run ${run.id} was scored on.`);
  }
  return predictionsOf(run, gold, stage);
}

export function caseOf(subject: Opened): LetterCase | undefined {
  if (isRun(subject)) return subject.config.settings.case as LetterCase;
  return subject instanceof Normaliser ? subject.convention.case : undefined;
}

async function labelsBy(
  subject: Opened,
  gold: readonly LabelledDocument[],
  stage: Stage,
): Promise<readonly LabelledDocument[]> {
  if (isRun(subject)) return checkedPredictions(subject, gold, stage);
  if (stage === "model") return subject instanceof Normaliser ? await subject.predict(gold) : subject;
  if (subject instanceof Model) return await subject.withPost(stage.split(",")).predict(gold);
  throw new LexnormError("Only a run or a model has stages.");
}

export interface Judged extends Judge {
  /** Which documents these are, in words. */
  about: string;
  /** Of each subject. */
  predictions: (readonly LabelledDocument[])[];
}

/** Loads the dataset, and has each subject label it. The first one's training and case convention hold for all. */
export async function judged(
  subjects: readonly Opened[],
  options: SubjectOptions,
  monitor: Monitor,
): Promise<Judged> {
  const dataset = await loadDataset(datasetFor(subjects, options), { monitor }),
    dev = isDevelopment(subjects);
  const { train, test: gold } = dev ? developmentSplit(dataset) : dataset, first = subjects[0]!;
  if (gold.length === 0) {
    throw new LexnormError(`${dataset.name} has no test set. Give { dataset } one that has.`);
  }
  const letterCase = caseOf(first) ?? dataset.case, predictions = [];
  for (const subject of subjects) predictions.push(await labelsBy(subject, gold, options.stage ?? "model"));
  const known = new Set(train.flatMap(({ tokens }) => tokens.map((token) => fold(token, letterCase))));
  return {
    about: `the ${dev ? "development split" : "test set"} of ${dataset.name}`,
    gold,
    case: letterCase,
    hasSeen: (token) => known.has(fold(token, letterCase)),
    predictions,
  };
}
