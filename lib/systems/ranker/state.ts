/** What a ranker stores, and the working parts that are rebuilt from it. */
import type { Convention } from "../../data/convention.ts";
import type { Background, BackgroundData } from "./background.ts";
import type { CaseCounts } from "./case_counts.ts";
import { Caser } from "./casing.ts";
import type { Chooser } from "./chooser.ts";
import { Memory, type MemoryData } from "./memory.ts";
import { designFor, firstReleaseNeeds, type RankerNeeds } from "./needs.ts";
import { Proposer } from "./propose.ts";
import { Reader } from "./reader.ts";

/** All that a saved ranker holds. */
export interface RankerState {
  /** What it knows without labels. */
  background: BackgroundData;
  /** What it knows from the labelled documents. */
  memory: MemoryData;
  /** The trees, and any network, that choose among a token's candidates. */
  words: Chooser;
  /** The counts and trees that choose capitals. Only for cased labels. */
  cases?: { counts: CaseCounts; chooser: Chooser };
  /** The sources of candidates and the families of features that are switched off. */
  without: readonly string[];
  /** The least confidence of an edit. */
  threshold: number;
  /** What it needs of the code. A model of the first release has no such list. */
  needs?: RankerNeeds;
}

export interface Parts {
  reader: Reader;
  caser?: Caser;
}

export function partsOf(stored: RankerState, convention: Convention, background: Background): Parts {
  const needs = stored.needs ?? firstReleaseNeeds(stored.without, stored.cases !== undefined);
  const design = designFor(needs), { features, caseFeatures } = design;
  return {
    reader: new Reader(new Proposer(background, new Memory(stored.memory), design), convention, features),
    caser: stored.cases && new Caser(stored.cases.counts, background, caseFeatures),
  };
}
