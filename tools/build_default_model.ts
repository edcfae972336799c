/**
 * Builds the default model of `normalise`: `deno run -A tools/build_default_model.ts`, with `LEXNORM_MIRROR` set.
 * On the way it leaves out each group of fields in turn, and prints how well the others' weights clean it.
 */
import { encodeArchive } from "../lib/base/archive_format.ts";
import { writeAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { calibrated, fitCalibration, reliability } from "../lib/learn/calibration.ts";
import { Cleaner } from "../lib/normalise/cleaner.ts";
import { Knowledge } from "../lib/normalise/default_model/knowledge.ts";
import { DefaultModel, type Weights } from "../lib/normalise/default_model/model.ts";
import { DEFAULT_MODEL_KIND, type StoredModel } from "../lib/normalise/default_model/stored.ts";
import { loadVocabulary } from "../lib/spelling/vocabulary/mod.ts";
import { gatherKnowledge } from "./default_model/knowledge.ts";
import { Trainer } from "./default_model/weights.ts";
import { loadFields, reportOn } from "./fields.ts";

const vocabulary = await loadVocabulary(), stored = await gatherKnowledge(vocabulary);
const knowledge = new Knowledge(stored, vocabulary), trainer = new Trainer(await loadFields(), knowledge);

const trials: Weights[] = [];
for (const group of trainer.groups) trials.push(await trainer.without(group));
const outcomes = trainer.groups.flatMap((group, g) => trainer.outcomes(trials[g]!, group));
const calibration = fitCalibration(outcomes);
for (const [g, group] of trainer.groups.entries()) {
  const cleaner = new Cleaner(new DefaultModel(knowledge, { ...trials[g]!, calibration }));
  for (const field of group) console.log(await reportOn(field, cleaner));
}
const calibratedOutcomes = outcomes.map(({ confidence, correct }) => ({
  confidence: calibrated(confidence, calibration),
  correct,
}));
console.table(reliability(calibratedOutcomes, 5));

const model: StoredModel = { knowledge: stored, weights: { ...await trainer.without([]), calibration } };
const base64 = encodeArchive(DEFAULT_MODEL_KIND, model).toBase64();
await writeAtomically(projectPath("data/default_model/model.json"), `${JSON.stringify({ base64 })}\n`);
