/** Trains Jin's system (2015). */
import { tick } from "../../base/monitor.ts";
import { flag, real, type SettingTable, whole } from "../../base/settings.ts";
import { isChange } from "../../data/convention.ts";
import type { LabelledDocument } from "../../data/document.ts";
import type { Job } from "../../data/job.ts";
import { countLabels } from "../../data/label_counts.ts";
import { crossFolds } from "../../learn/folds.ts";
import { NgramCounter, Ngrams } from "../../learn/ngrams.ts";
import { trainRandomForest } from "../../learn/random_forest.ts";
import type { System } from "../system.ts";
import { JinCandidates } from "./candidates.ts";
import { describe, jinFeatures } from "./features.ts";
import { needsOf } from "./needs.ts";
import { JinNormaliser, type JinState } from "./normaliser.ts";
import { tagsOf } from "./tag_fits.ts";

/** What `--set` can change of `jin`. */
export type JinSettings = {
  readonly trees: number;
  readonly minLeaf: number;
  readonly partsOfSpeech: boolean;
};

const SETTINGS: SettingTable<JinSettings> = {
  trees: whole("the number of trees", { quick: 10, cpu: 100, paper: 100 }, [1, 2000]),
  minLeaf: real("the least weight in a leaf, where the mean candidate weighs 1", 3, [0.001, 1000]),
  partsOfSpeech: flag("whether the forest sees parts of speech, which are English", true),
};

const FOLDS = 10;
/** With fewer changes than this that recur across folds, the forest also learns from documents that it has counted. */
const FEWEST_RECURRING = 30;

/** The bigrams of the labels' parts of speech. */
async function tagBigrams({ documents, monitor }: Job): Promise<Ngrams> {
  const counter = new NgramCounter(), task = "Tagging parts of speech";
  for (const [d, document] of documents.entries()) {
    counter.add(tagsOf(document));
    await tick(monitor, { task, done: d + 1, total: documents.length, unit: "documents" });
  }
  return new Ngrams(counter.table());
}

/** Candidates from the training data alone, and a class-weighted random forest that picks one. */
export const jin: System<JinSettings, JinState> = {
  name: "jin",
  version: 1,
  settings: SETTINGS,
  async train(job) {
    const { documents, convention, settings, seed, monitor } = job;
    const features = jinFeatures(settings.partsOfSpeech);
    const tags = settings.partsOfSpeech ? await tagBigrams(job) : undefined;
    const rows: number[][] = [], right: boolean[] = [];
    let recurring = 0, done = 0;
    const learn = async (known: readonly LabelledDocument[], described: readonly LabelledDocument[]) => {
      const candidates = new JinCandidates(countLabels(known, convention.case), convention.case);
      for (const { tokens, labels } of described) {
        describe(tokens, { candidates, features, convention, tags }).forEach((rivals, i) => {
          for (const rival of rivals) {
            rows.push(rival.features);
            right.push(!isChange(rival.label, labels[i]!, convention.case));
            if (right.at(-1) && rival.source === "training") recurring++;
          }
        });
        const total = documents.length;
        await tick(monitor, {
          task: "Finding candidates",
          done: done++ % total + 1,
          total,
          unit: "documents",
        });
      }
    };
    for (const { kept, heldOut } of crossFolds(documents, FOLDS)) await learn(kept, heldOut);
    if (recurring < FEWEST_RECURRING) await learn(documents, documents);
    const table = { values: Float32Array.from(rows.flat()), width: features.length };
    const forest = await trainRandomForest(table, right, { ...settings, seed, monitor });
    const counts = countLabels(documents, convention.case);
    return {
      normaliser: new JinNormaliser(
        { counts, tags: tags?.table, forest, needs: needsOf(features) },
        convention,
      ),
    };
  },
  restore: (state, convention) => Promise.resolve(new JinNormaliser(state, convention)),
};
