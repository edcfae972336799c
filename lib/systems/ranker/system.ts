import { oneOf } from "../../base/errors.ts";
import { flag, phrase, real, type ValuesOf, whole } from "../../base/settings.ts";
import { withoutDocuments } from "../../data/narratives.ts";
import type { BoostOptions } from "../../learn/boosting.ts";
import { inferTokenStyle } from "../../text/token_style.ts";
import type { System } from "../system.ts";
import { Background, gatherBackground } from "./background.ts";
import { countCases } from "./casing.ts";
import { trainChooser } from "./chooser.ts";
import { foldExamples, lowerCased } from "./examples.ts";
import { FEATURE_FAMILIES } from "./features.ts";
import { remember } from "./memory.ts";
import { CANDIDATE_SOURCES } from "./propose.ts";
import { Ranker, type RankerState } from "./ranker.ts";

const SWITCHES = [...CANDIDATE_SOURCES.slice(1), ...FEATURE_FAMILIES];

const SETTINGS = {
  corpus: flag("read the unlabelled corpus", { quick: false, cpu: true, paper: true }),
  words: flag("read the word list", true),
  lexicon: flag("read the lexicons", true),
  without: phrase(`what to switch off, with commas between: ${SWITCHES.join(", ")}`, "nothing"),
  minPairCount: whole("pairs of words that the corpus has less often are dropped", 1, [1, 1000]),
  folds: whole("folds for the features that come from labels", { quick: 4, cpu: 10, paper: 10 }, [2, 50]),
  trees: whole("boosted trees", { quick: 40, cpu: 200, paper: 200 }, [1, 5000]),
  depth: whole("depth of a tree", { quick: 4, cpu: 5, paper: 5 }, [1, 12]),
  rate: real("learning rate", { quick: 0.3, cpu: 0.09, paper: 0.09 }, [0.001, 1]),
  threshold: real("the least confidence of an edit", 0.45, [0, 1]),
};
export type RankerSettings = ValuesOf<typeof SETTINGS>;

const RESOURCES = ["corpus", "words", "lexicon"] as const;

function switchedOff({ without }: RankerSettings): string[] {
  if (without.toLowerCase() === "nothing") return [];
  return without.split(/[\s,;+]+/).filter(Boolean).map((name) => oneOf("part of the ranker", name, SWITCHES));
}

/** Generates candidates for each token and ranks them with boosted trees, so it can give labels that it never saw. */
export const ranker: System<RankerSettings, RankerState> = {
  name: "ranker",
  version: 1,
  settings: SETTINGS,
  uses: (settings) => RESOURCES.filter((kind) => settings[kind]),

  async train({ documents, convention, settings, seed, resources, monitor }) {
    const { folds, trees, rate, depth, threshold, minPairCount } = settings, without = switchedOff(settings);
    const material = {
      // The trees would learn to trust the corpus too much about documents that are in it.
      corpus: settings.corpus ? withoutDocuments(await resources.corpus(), documents) : [],
      words: settings.words ? await resources.words() : [],
      lexicons: settings.lexicon ? await resources.lexicons() : [],
    };
    const style = inferTokenStyle(documents);
    const background = new Background(await gatherBackground(material, { style, minPairCount, monitor }));
    const { words, cases } = await foldExamples(documents, background, {
      convention,
      folds,
      without,
      seed,
      monitor,
    });
    const options: BoostOptions = {
      trees,
      rate,
      maxDepth: depth,
      l2: 3,
      minWeight: 0.5,
      featureShare: 0.2,
      sampleBelow: 0.1,
      seed,
      monitor,
    };
    const state: RankerState = {
      background: background.data,
      memory: remember(lowerCased(documents), background.data),
      words: await trainChooser(words.rows, words.questions, options),
      without,
      threshold,
    };
    if (convention.case === "cased") {
      state.cases = {
        counts: countCases(documents),
        chooser: await trainChooser(cases.rows, cases.questions, options),
      };
    }
    return { normaliser: new Ranker(state, convention, background) };
  },

  restore: (state, convention) => Promise.resolve(new Ranker(state, convention)),
};
