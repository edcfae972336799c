/** Jin's system (2015), which won the shared task: candidates from the training data, chosen by a random forest. */
import { sum } from "../../base/collections.ts";
import { tick } from "../../base/monitor.ts";
import { flag, real, type ValuesOf, whole } from "../../base/settings.ts";
import { type Convention, isChange, isPlaceholder } from "../../data/convention.ts";
import { canonicalText, type Document, type LabelledDocument } from "../../data/document.ts";
import { countLabels } from "../../data/label_counts.ts";
import { crossFolds } from "../../learn/folds.ts";
import { type Forest, forestSum } from "../../learn/forest.ts";
import { countNgrams, Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { trainRandomForest } from "../../learn/random_forest.ts";
import { partsOfSpeech } from "../../text/part_of_speech.ts";
import { type Edit, editsOf, type Verdict } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import type { System } from "../system.ts";
import { type JinCandidate, JinCandidates, type LabelCounts } from "./candidates.ts";
import { tagFeatures } from "./tag_features.ts";

const SETTINGS = {
  trees: whole("the number of trees", { quick: 10, cpu: 100, paper: 100 }, [1, 2000]),
  minLeaf: real("the least weight in a leaf, where the mean candidate weighs 1", 3, [0.001, 1000]),
  partsOfSpeech: flag("whether the forest sees parts of speech, which are English", true),
};

const FOLDS = 10;
/** With fewer changes than this that recur across folds, the forest also learns from documents that it has counted. */
const FEWEST_RECURRING = 30;

interface JinState {
  counts: LabelCounts;
  /** Absent without part-of-speech features. */
  tags?: NgramTable;
  forest: Forest;
}

/** Each token's candidates with all their features; none where there is nothing to choose. */
function describe(
  tokens: readonly string[],
  candidates: JinCandidates,
  convention: Convention,
  tags?: Ngrams,
): JinCandidate[][] {
  return tokens.map((token, i) => {
    const rivals = isPlaceholder(token, convention) ? [] : candidates.of(token);
    if (rivals.length < 2) return [];
    const more = tags && tagFeatures(tokens, i, rivals.map((rival) => rival.label), tags);
    return rivals.map((rival, r) => ({ ...rival, features: [...rival.features, ...more?.[r] ?? []] }));
  });
}

/** A trained `jin`. */
export class JinNormaliser extends TrainedNormaliser<JinState> {
  readonly #candidates: JinCandidates;
  readonly #tags?: Ngrams;

  constructor(private readonly stored: JinState, convention: Convention) {
    super(convention);
    this.#candidates = new JinCandidates(stored.counts, convention.case);
    this.#tags = stored.tags && new Ngrams(stored.tags);
  }

  /** For each token, its candidates with the forest's vote for each, the winner first. The token wins a tie. */
  explain(tokens: readonly string[]): (JinCandidate & { vote: number })[][] {
    return describe(tokens, this.#candidates, this.convention, this.#tags).map((rivals) =>
      rivals.map((rival) => ({
        ...rival,
        vote: forestSum(this.stored.forest, Float32Array.from(rival.features)),
      }))
        .sort((a, b) => b.vote - a.vote)
    );
  }

  propose(documents: readonly Document[]): Promise<Edit[][]> {
    return Promise.resolve(documents.map(({ tokens }) => {
      const verdicts = this.explain(tokens).map((rivals): Verdict | undefined => {
        const best = rivals[0], votes = sum(rivals.map((rival) => rival.vote));
        return best && { label: best.label, confidence: best.vote / Math.max(votes, 1), source: "jin" };
      });
      return editsOf(tokens, verdicts, this.convention.case);
    }));
  }

  state(): Promise<JinState> {
    return Promise.resolve(this.stored);
  }
}

/** Candidates from the training data alone, and a class-weighted random forest that picks one. */
export const jin: System<ValuesOf<typeof SETTINGS>, JinState> = {
  name: "jin",
  version: 1,
  settings: SETTINGS,
  async train({ documents, convention, settings, seed, monitor }) {
    const tags = settings.partsOfSpeech
      ? countNgrams(
        documents.map((document) => partsOfSpeech(canonicalText(document).toLowerCase().split(" "))),
      )
      : undefined;
    const rows: number[][] = [], right: boolean[] = [];
    let recurring = 0;
    const learn = (known: readonly LabelledDocument[], described: readonly LabelledDocument[]): void => {
      const candidates = new JinCandidates(countLabels(known, convention.case), convention.case);
      for (const { tokens, labels } of described) {
        describe(tokens, candidates, convention, tags).forEach((rivals, i) => {
          for (const { label, source, features } of rivals) {
            rows.push(features);
            right.push(!isChange(label, labels[i]!, convention.case));
            if (right.at(-1) && source === "training") recurring++;
          }
        });
      }
    };
    const folds = crossFolds(documents, FOLDS);
    for (const [i, { kept, heldOut }] of folds.entries()) {
      learn(kept, heldOut);
      await tick(monitor, { task: "Finding candidates", done: i + 1, total: folds.length, unit: "folds" });
    }
    if (recurring < FEWEST_RECURRING) learn(documents, documents);
    const table = { values: Float32Array.from(rows.flat()), width: rows[0]?.length ?? 1 };
    const forest = await trainRandomForest(table, right, { ...settings, seed, monitor });
    const state = { counts: countLabels(documents, convention.case), tags: tags?.table, forest };
    return { normaliser: new JinNormaliser(state, convention) };
  },
  restore: (state, convention) => Promise.resolve(new JinNormaliser(state, convention)),
};
