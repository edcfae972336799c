/** Trains the ranker. ranker.ts describes the method. */
import { oneOf } from "../../base/errors.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { flag, phrase, real, type SettingTable, whole } from "../../base/settings.ts";
import type { Job } from "../../data/job.ts";
import { withoutDocuments } from "../../data/narratives.ts";
import type { BoostOptions } from "../../learn/boosting.ts";
import { inferTokenStyle } from "../../text/token_style.ts";
import type { System } from "../system.ts";
import { Background, gatherBackground } from "./background.ts";
import { countCases } from "./case_counts.ts";
import { trainChooser } from "./chooser.ts";
import { designWithout } from "./design.ts";
import { foldExamples } from "./examples.ts";
import { FEATURE_FAMILIES } from "./features.ts";
import { remember } from "./memory.ts";
import { needsOf } from "./needs.ts";
import { CANDIDATE_SOURCES } from "./sources.ts";
import { Ranker } from "./ranker.ts";
import { rankerReport } from "./report.ts";
import { slangFor } from "./slang.ts";
import type { RankerState } from "./state.ts";

const SWITCHES = [...CANDIDATE_SOURCES.slice(1), ...FEATURE_FAMILIES];

/** What `--set` can change of the ranker. */
export type RankerSettings = {
  readonly corpus: boolean;
  readonly words: boolean;
  readonly lexicon: boolean;
  readonly slang: boolean;
  readonly without: string;
  readonly minPairCount: number;
  readonly folds: number;
  readonly trees: number;
  readonly depth: number;
  readonly rate: number;
  readonly network: boolean;
  readonly threshold: number;
};

const SETTINGS: SettingTable<RankerSettings> = {
  corpus: flag("read the unlabelled corpus", true),
  words: flag("read the word list", true),
  lexicon: flag("read the lexicons", true),
  slang: flag("with the lexicons, read our model-labelled list of slang, if it suits the training set", true),
  without: phrase(`what to switch off, with commas between: ${SWITCHES.join(", ")}`, "nothing"),
  minPairCount: whole("pairs of words that the corpus has less often are dropped", 1, [1, 1000]),
  folds: whole("folds for the features that come from labels", { quick: 4, cpu: 10, paper: 10 }, [2, 50]),
  trees: whole("boosted trees", { quick: 40, cpu: 200, paper: 200 }, [1, 5000]),
  depth: whole("depth of a tree", { quick: 4, cpu: 5, paper: 5 }, [1, 12]),
  rate: real("learning rate", { quick: 0.3, cpu: 0.09, paper: 0.09 }, [0.001, 1]),
  network: flag("ask a small network where the trees are in doubt", { quick: false, cpu: true, paper: true }),
  threshold: real("the least confidence of an edit", 0.45, [0, 1]),
};

const RESOURCES = ["corpus", "words", "lexicon"] as const;

function switchedOff({ without }: RankerSettings): string[] {
  if (without.toLowerCase() === "nothing") return [];
  return without.split(/[\s,;+]+/).filter(Boolean).map((name) => oneOf("part of the ranker", name, SWITCHES));
}

export function boostingOf({ trees, rate, depth }: RankerSettings): BoostOptions {
  return { trees, rate, maxDepth: depth, l2: 3, minWeight: 0.5, featureShare: 0.2, sampleBelow: 0.1 };
}

/** Does work that has no loop to report from, and lets Stop through before it and after. */
async function inOneStep<T>(monitor: Monitor, task: string, work: () => T): Promise<T> {
  await tick(monitor, { task, done: 0, total: 1, unit: "steps" });
  const result = work();
  await tick(monitor, { task, done: 1, total: 1, unit: "steps" });
  return result;
}

/** Gathers the unlabelled material that the settings allow. */
export async function backgroundOf(
  { documents, settings, resources, monitor }: Pick<
    Job<RankerSettings>,
    "documents" | "settings" | "resources" | "monitor"
  >,
): Promise<Background> {
  const material = {
    // The trees would learn to trust the corpus too much about documents that are in it.
    corpus: settings.corpus ? withoutDocuments(await resources.corpus(), documents) : [],
    words: settings.words ? await resources.words() : [],
    lexicons: settings.lexicon ? await resources.lexicons() : [],
    slang: settings.lexicon && settings.slang ? slangFor(documents) : [],
  };
  const options = { style: inferTokenStyle(documents), minPairCount: settings.minPairCount, monitor };
  const data = await gatherBackground(material, options);
  return await inOneStep(monitor, "Indexing the words", () => new Background(data));
}

/** Generates candidates for each token and ranks them with boosted trees, so it can give labels that it never saw. */
export const ranker: System<RankerSettings, RankerState> = {
  name: "ranker",
  version: 2,
  settings: SETTINGS,
  uses: (settings) => RESOURCES.filter((kind) => settings[kind]),

  async train(job) {
    const { documents, convention, settings, seed, monitor } = job, { folds, threshold } = settings;
    const without = switchedOff(settings), design = designWithout(without);
    // 1. Count the unlabelled material.
    const background = await backgroundOf(job);
    // 2. Describe each document's candidates as if it were new: by what the other folds' labels show.
    const { words, cases } = await foldExamples(
      documents,
      background,
      { convention, folds, design, seed },
      monitor,
    );
    // 3. Grow trees that pick the right candidate, and fit the network. From here on, all the labels are remembered.
    const options = { ...boostingOf(settings), seed, monitor };
    const state: RankerState = {
      background: background.data,
      memory: remember(documents, background.data),
      words: await trainChooser(words.rows, words.questions, { ...options, network: settings.network }),
      without,
      threshold,
      needs: needsOf(design, convention.case === "cased"),
    };
    // 4. For cased labels, grow more trees that pick the capitals.
    if (convention.case === "cased") {
      state.cases = {
        counts: countCases(documents),
        chooser: await trainChooser(cases.rows, cases.questions, options),
      };
    }
    const normaliser = new Ranker(state, convention, background);
    return {
      normaliser,
      artefacts: (scored) => Promise.resolve({ ranker: rankerReport(normaliser, scored) }),
    };
  },

  restore: (state, convention) => Promise.resolve(new Ranker(state, convention)),
};
